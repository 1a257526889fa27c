/** OpenCode 1. Its {@code /api} routes look like v2's and are not; they are never used. */
@NullMarked
package ocbridge.common.agent.opencode.v1;

import org.jspecify.annotations.NullMarked;
