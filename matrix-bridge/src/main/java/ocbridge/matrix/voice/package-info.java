/** What the bot says, on its way into the outbox. */
@NullMarked
package ocbridge.matrix.voice;

import org.jspecify.annotations.NullMarked;
