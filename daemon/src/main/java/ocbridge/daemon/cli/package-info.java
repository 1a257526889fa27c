/** The commands. */
@NullMarked
package ocbridge.daemon.cli;

import org.jspecify.annotations.NullMarked;
