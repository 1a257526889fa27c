/** Finding out what is wrong, without disturbing a running daemon. */
@NullMarked
package ocbridge.daemon.doctor;

import org.jspecify.annotations.NullMarked;
