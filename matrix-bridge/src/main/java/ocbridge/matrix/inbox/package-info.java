/** Events are stored before the sync token moves, then handled once each, in order within a room. */
@NullMarked
package ocbridge.matrix.inbox;

import org.jspecify.annotations.NullMarked;
