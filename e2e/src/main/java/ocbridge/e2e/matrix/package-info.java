/** People in Matrix rooms. */
@NullMarked
package ocbridge.e2e.matrix;

import org.jspecify.annotations.NullMarked;
