/** The bot's words, and the shape of its messages. */
@NullMarked
package ocbridge.matrix.text;

import org.jspecify.annotations.NullMarked;
