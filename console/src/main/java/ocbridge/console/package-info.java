/** The admin's port. */
@NullMarked
package ocbridge.console;

import org.jspecify.annotations.NullMarked;
