/** The daemon's own record of ACP sessions, their turns and what was said in them. */
@NullMarked
package ocbridge.common.agent.acp.journal;

import org.jspecify.annotations.NullMarked;
