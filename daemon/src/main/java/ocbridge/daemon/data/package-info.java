/** {@code DATA_DIR}, and who holds it. */
@NullMarked
package ocbridge.daemon.data;

import org.jspecify.annotations.NullMarked;
