/** What the bot says, on its way into the outbox. */
@NullMarked
package ocbridge.matrix.messenger;

import org.jspecify.annotations.NullMarked;
