/** The H2 file, its migrations and its transactions. */
@NullMarked
package ocbridge.common.storage;

import org.jspecify.annotations.NullMarked;
