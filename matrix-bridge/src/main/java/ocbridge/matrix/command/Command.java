package ocbridge.matrix.command;

import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.phrase.Wording;
import org.jspecify.annotations.Nullable;

/**
 * A room command.
 *
 * @param usage its arguments as {@code !help} shows them, or nothing
 * @param handler may read over the network, and may run again until it commits. A {@link BridgeException} or a {@link Declined} becomes a notice
 * @param early the part that must not wait behind earlier messages. It may run more than once
 * @param onlyStopsWork whether a call with these arguments does nothing else, and so works in a muted room too
 */
public record Command(
        String word,
        String usage,
        Wording help,
        Consumer<Invocation> handler,
        @Nullable Consumer<EarlyCall> early,
        Set<Trait> traits,
        Predicate<String> onlyStopsWork) {
    public enum Trait {
        TAKES_FILES,
        STARTS_TURN,
        /** Its arguments are the prompt, so an edit of the message rewords that. */
        CARRIES_PROMPT
    }

    public Command(String word, String usage, Wording help, Consumer<Invocation> handler) {
        this(word, usage, help, handler, null, Set.of(), arguments -> false);
    }

    /** For a command that needs only the database. All of it runs once, in one transaction. */
    public static Command transactional(String word, String usage, Wording help, Consumer<Invocation> effect) {
        return new Command(word, usage, help, call -> call.commit(() -> effect.accept(call)));
    }

    Command withEarly(Consumer<EarlyCall> effect) {
        return new Command(word, usage, help, handler, effect, traits, onlyStopsWork);
    }

    public Command with(Trait... chosen) {
        return new Command(word, usage, help, handler, early, Set.of(chosen), onlyStopsWork);
    }

    public Command stoppingWork(Predicate<String> arguments) {
        return new Command(word, usage, help, handler, early, traits, arguments);
    }
}
