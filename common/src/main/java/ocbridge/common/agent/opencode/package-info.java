/** The OpenCode backend. Its subpackages are the only code that knows OpenCode's wire formats. */
@NullMarked
package ocbridge.common.agent.opencode;

import org.jspecify.annotations.NullMarked;
