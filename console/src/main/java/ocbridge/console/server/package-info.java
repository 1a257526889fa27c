/** Wires the console's routes and starts its server. */
@NullMarked
package ocbridge.console.server;

import org.jspecify.annotations.NullMarked;
