/** The questions that a first {@code up} asks on a terminal. */
@NullMarked
package ocbridge.daemon.setup;

import org.jspecify.annotations.NullMarked;
