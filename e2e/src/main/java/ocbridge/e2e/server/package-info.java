/** OpenCode, Synapse and the packaged daemon, as real processes on loopback. */
@NullMarked
package ocbridge.e2e.server;

import org.jspecify.annotations.NullMarked;
