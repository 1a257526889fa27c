/** The page of the turtles that take orders. */
@NullMarked
package ocbridge.console.turtle;

import org.jspecify.annotations.NullMarked;
