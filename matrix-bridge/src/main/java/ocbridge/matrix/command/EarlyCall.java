package ocbridge.matrix.command;

import java.util.function.BooleanSupplier;
import ocbridge.common.conversation.Conversation;
import ocbridge.matrix.inbox.InboxEntry;

/**
 * A command that waits behind earlier messages. Its early effect goes through {@link InboxEntry#whileUnhandled}.
 *
 * @param followsPrompt whether one of those messages may start a turn. It may call the network
 */
public record EarlyCall(InboxEntry entry, Conversation conversation, String arguments, BooleanSupplier followsPrompt) {}
