/** Reading settings by name, with every bad value reported at once. */
@NullMarked
package ocbridge.common.settings;

import org.jspecify.annotations.NullMarked;
