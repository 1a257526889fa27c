/** The stored life of a prompt, and what the transports may ask of it. */
@NullMarked
package ocbridge.common.turn;

import org.jspecify.annotations.NullMarked;
