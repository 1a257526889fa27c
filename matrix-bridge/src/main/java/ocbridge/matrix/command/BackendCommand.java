package ocbridge.matrix.command;

import java.util.Optional;
import ocbridge.common.action.BackendLabel;
import ocbridge.common.action.Menu;
import ocbridge.common.action.Routing;
import ocbridge.common.agent.BackendName;
import ocbridge.common.phrase.Phrase;
import ocbridge.matrix.messenger.RoomMessenger;

/** {@code !backend}. A switch calls no agent, so it works while the current one is frozen. */
public record BackendCommand(Routing routing, RoomMessenger messenger) {
    public Command command() {
        return new Command("backend", "[name]", Phrase.HELP_BACKEND, this::backend);
    }

    private void backend(Invocation call) {
        if (call.arguments().isBlank()) {
            list(call);
            return;
        }
        new Picker<>(call, "backend", routing.names(), name -> isCurrent(call, name))
                .pick(call.arguments())
                .ifPresent(name -> call.commit(() -> {
                    if (isCurrent(call, name)) {
                        messenger.say(call.place(), Phrase.BACKEND_SAME, name);
                    } else {
                        routing.enter(call.sender(), call.conversation().id(), name);
                        messenger.say(call.place(), Phrase.BACKEND_SET, name);
                    }
                }));
    }

    private void list(Invocation call) {
        Menu<Routing.State> states =
                new Menu<>(routing.states(), state -> state.name().value());
        new Picker<>(call, "backend", states, state -> isCurrent(call, state.name()))
                .list(states.items(), state -> BackendLabel.of(state, messenger::words));
    }

    private boolean isCurrent(Invocation call, BackendName name) {
        return routing.current(call.conversation()).equals(Optional.of(name));
    }
}
