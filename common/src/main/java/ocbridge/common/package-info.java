/** The core, put together. */
@NullMarked
package ocbridge.common;

import org.jspecify.annotations.NullMarked;
