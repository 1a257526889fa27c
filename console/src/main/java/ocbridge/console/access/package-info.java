/** Who may use the admin's port. */
@NullMarked
package ocbridge.console.access;

import org.jspecify.annotations.NullMarked;
