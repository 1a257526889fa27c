/** Moves stored turns on, from polls of OpenCode. Start-up is the same work as any poll. */
@NullMarked
package ocbridge.common.engine;

import org.jspecify.annotations.NullMarked;
