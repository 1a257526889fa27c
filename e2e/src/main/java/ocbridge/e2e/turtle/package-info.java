/** Turtles: their HTTP calls, and the real Lua program. */
@NullMarked
package ocbridge.e2e.turtle;

import org.jspecify.annotations.NullMarked;
