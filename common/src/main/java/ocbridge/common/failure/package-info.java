/** The one family of errors. Each transport turns a kind into its own status or sentence. */
@NullMarked
package ocbridge.common.failure;

import org.jspecify.annotations.NullMarked;
