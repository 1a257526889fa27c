/** Matrix rooms: their settings, and the parts put together. */
@NullMarked
package ocbridge.matrix;

import org.jspecify.annotations.NullMarked;
