/** Wires the Matrix transport. */
@NullMarked
package ocbridge.matrix.bridge;

import org.jspecify.annotations.NullMarked;
