package ocbridge.matrix.command;

import java.util.function.Consumer;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.phrase.Wording;
import org.jspecify.annotations.Nullable;

/**
 * A room command.
 *
 * @param usage its arguments as {@code !help} shows them, or nothing
 * @param handler may read over the network, and may run again until it commits. A {@link BridgeException} or a {@link Declined} becomes a notice
 * @param early the part that must not wait behind earlier messages. It may run more than once
 */
public record Command(
        String word,
        String usage,
        Wording help,
        Consumer<Invocation> handler,
        @Nullable Consumer<EarlyCall> early) {
    public Command(String word, String usage, Wording help, Consumer<Invocation> handler) {
        this(word, usage, help, handler, null);
    }

    /** For a command that needs only the database. All of it runs once, in one transaction. */
    public static Command transactional(String word, String usage, Wording help, Consumer<Invocation> effect) {
        return new Command(word, usage, help, call -> call.commit(() -> effect.accept(call)));
    }

    Command withEarly(Consumer<EarlyCall> effect) {
        return new Command(word, usage, help, handler, effect);
    }
}
