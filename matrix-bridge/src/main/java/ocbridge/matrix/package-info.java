/** The Matrix transport, and its settings. */
@NullMarked
package ocbridge.matrix;

import org.jspecify.annotations.NullMarked;
