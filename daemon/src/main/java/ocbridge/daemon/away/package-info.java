/** The machine's side of unattended runs. */
@NullMarked
package ocbridge.daemon.away;

import org.jspecify.annotations.NullMarked;
