/** The admin's web console and HTTP API. */
@NullMarked
package ocbridge.console;

import org.jspecify.annotations.NullMarked;
