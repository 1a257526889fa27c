/** The entry point, the settings as a whole, and the wiring. */
@NullMarked
package ocbridge.daemon;

import org.jspecify.annotations.NullMarked;
