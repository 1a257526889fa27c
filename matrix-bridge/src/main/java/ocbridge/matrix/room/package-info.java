/** What a room's messages mean, and what the room is told. */
@NullMarked
package ocbridge.matrix.room;

import org.jspecify.annotations.NullMarked;
