/** Files that users attach to their messages. */
@NullMarked
package ocbridge.matrix.media;

import org.jspecify.annotations.NullMarked;
