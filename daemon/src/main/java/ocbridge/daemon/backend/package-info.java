/** The settings of the backends beside {@code opencode}. */
@NullMarked
package ocbridge.daemon.backend;

import org.jspecify.annotations.NullMarked;
