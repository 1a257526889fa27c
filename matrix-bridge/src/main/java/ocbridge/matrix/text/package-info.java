/** The text that the bot sends to rooms. */
@NullMarked
package ocbridge.matrix.text;

import org.jspecify.annotations.NullMarked;
