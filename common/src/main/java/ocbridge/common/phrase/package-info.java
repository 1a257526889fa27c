/** What the daemon says by itself, in each language. */
@NullMarked
package ocbridge.common.phrase;

import org.jspecify.annotations.NullMarked;
