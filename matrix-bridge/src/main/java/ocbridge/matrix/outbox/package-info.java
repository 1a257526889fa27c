/** What the bot says is stored first, then sent under a fixed transaction id until the homeserver has it. */
@NullMarked
package ocbridge.matrix.outbox;

import org.jspecify.annotations.NullMarked;
