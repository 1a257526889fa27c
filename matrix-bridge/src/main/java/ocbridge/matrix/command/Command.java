package ocbridge.matrix.command;

import java.util.function.Consumer;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.text.Wording;
import org.jspecify.annotations.Nullable;

/**
 * @param usage its arguments as {@code !help} shows them, or nothing
 * @param early the part that must not wait behind earlier messages. It may run more than once
 */
public record Command(
        String word,
        String usage,
        Wording help,
        Action action,
        @Nullable Consumer<Conversation> early) {
    public Command(String word, String usage, Wording help, Action action) {
        this(word, usage, help, action, null);
    }

    Command withEarly(Consumer<Conversation> effect) {
        return new Command(word, usage, help, action, effect);
    }

    public interface Action {
        /**
         * May read over the network, and may run more than once. A {@link BridgeException} from either part becomes a
         * sentence in the room.
         *
         * @return the effect, which runs once, in the transaction that marks the event as handled
         */
        Runnable plan(Invocation invocation);
    }

    /** For a command that needs only the database. */
    public static Command local(String word, String usage, Wording help, Consumer<Invocation> effect) {
        return new Command(word, usage, help, invocation -> () -> effect.accept(invocation));
    }
}
