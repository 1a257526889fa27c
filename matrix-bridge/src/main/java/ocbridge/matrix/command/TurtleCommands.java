package ocbridge.matrix.command;

import java.util.List;
import java.util.function.Consumer;
import ocbridge.common.action.Menu;
import ocbridge.common.turtle.Holding;
import ocbridge.common.turtle.TurtlePhrase;
import ocbridge.matrix.messenger.RoomMessenger;

/** {@code !turtles} and {@code !turtle}. */
public record TurtleCommands(Holding holding, RoomMessenger messenger) {
    public List<Command> commands() {
        return both(this::turtle);
    }

    /** They still answer, so that neither is taken for a prompt. */
    public static List<Command> switchedOff() {
        return both(call -> call.reply(TurtlePhrase.OFF));
    }

    private static List<Command> both(Consumer<Invocation> handler) {
        return List.of(
                new Command("turtles", "", TurtlePhrase.HELP_TURTLES, call -> handler.accept(call.with(""))),
                new Command("turtle", "[name|off]", TurtlePhrase.HELP_TURTLE, handler));
    }

    private void turtle(Invocation call) {
        if (call.arguments().equalsIgnoreCase("off")) {
            call.commit(
                    () -> messenger.say(call.place(), List.of(holding.release(call.sender(), call.conversation()))));
            return;
        }
        Menu<Holding.Listed> menu =
                new Menu<>(holding.all(), listed -> listed.turtle().name());
        Picker<Holding.Listed> picker = new Picker<>(
                call,
                "turtle",
                menu,
                listed -> call.conversation().id().equals(listed.turtle().holder()));
        String typed = Punctuation.unquoted(call.arguments());
        List<Holding.Listed> found = menu.matching(typed);
        if (menu.items().isEmpty()) {
            call.reply(TurtlePhrase.NONE);
        } else if (typed.isEmpty() || found.size() > 1) {
            picker.list(
                    found,
                    listed -> (listed.holder() == null ? listed.summary() : TurtlePhrase.IN_USE.with(listed.summary()))
                            .in(messenger.language()));
        } else {
            picker.pick(typed)
                    .ifPresent(chosen -> call.commit(() -> messenger.say(
                            call.place(),
                            List.of(holding.take(
                                    call.sender(),
                                    call.conversation(),
                                    chosen.turtle().id())))));
        }
    }
}
