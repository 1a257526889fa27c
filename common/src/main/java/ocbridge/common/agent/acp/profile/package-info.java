/** How each known ACP agent is made to ask before it acts, and its requests. */
@NullMarked
package ocbridge.common.agent.acp.profile;

import org.jspecify.annotations.NullMarked;
