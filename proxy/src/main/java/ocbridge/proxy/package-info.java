/** HTTP for turtles. */
@NullMarked
package ocbridge.proxy;

import org.jspecify.annotations.NullMarked;
