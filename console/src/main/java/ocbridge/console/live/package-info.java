/** Pushes changes to open pages, as server-sent events. */
@NullMarked
package ocbridge.console.live;

import org.jspecify.annotations.NullMarked;
