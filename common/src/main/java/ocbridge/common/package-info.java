/** The core's wiring and settings. */
@NullMarked
package ocbridge.common;

import org.jspecify.annotations.NullMarked;
