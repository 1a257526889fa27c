/** The database, on H2 or PostgreSQL: its migrations and its transactions. */
@NullMarked
package ocbridge.common.storage;

import org.jspecify.annotations.NullMarked;
