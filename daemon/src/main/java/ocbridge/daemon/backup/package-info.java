/** Backups from which no prompt can run again, and their restoring. */
@NullMarked
package ocbridge.daemon.backup;

import org.jspecify.annotations.NullMarked;
