/** Text for a screen that shows only Latin-1. */
@NullMarked
package ocbridge.proxy.screen;

import org.jspecify.annotations.NullMarked;
