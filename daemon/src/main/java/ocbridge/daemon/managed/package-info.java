/** The OpenCode that the daemon runs itself, which outlives it and is adopted by the next start. */
@NullMarked
package ocbridge.daemon.managed;

import org.jspecify.annotations.NullMarked;
