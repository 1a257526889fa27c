/** The connection to one OpenCode server: which generation it is, and its event stream. */
@NullMarked
package ocbridge.common.agent.opencode.client;

import org.jspecify.annotations.NullMarked;
