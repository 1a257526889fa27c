/** OpenCode 2: the routes under {@code /api}. */
@NullMarked
package ocbridge.common.agent.opencode.v2;

import org.jspecify.annotations.NullMarked;
