/** Turns: their stored state, and the interfaces by which transports and listeners follow them. */
@NullMarked
package ocbridge.common.turn;

import org.jspecify.annotations.NullMarked;
