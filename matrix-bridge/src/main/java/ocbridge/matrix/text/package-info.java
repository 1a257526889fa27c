/** Builds the content of the bot's messages: chunking, and Markdown as HTML. */
@NullMarked
package ocbridge.matrix.text;

import org.jspecify.annotations.NullMarked;
