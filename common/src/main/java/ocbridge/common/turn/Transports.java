package ocbridge.common.turn;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import ocbridge.common.conversation.Conversation;

/** The transports in use. Turns of any other kind wait, untouched, for a run in which theirs is switched on. */
public final class Transports {
    private final Map<Conversation.Kind, Transport> byKind = new ConcurrentHashMap<>();

    private final List<TurnListener> observers = new CopyOnWriteArrayList<>();

    public void attach(Conversation.Kind kind, Transport transport) {
        byKind.put(kind, transport);
    }

    /** The observer is notified of every conversation's turns, before their transport is. */
    public void observe(TurnListener observer) {
        observers.add(observer);
    }

    public boolean serves(Conversation.Kind kind) {
        return byKind.containsKey(kind);
    }

    public Transport of(Conversation.Kind kind) {
        return requireNonNull(byKind.get(kind), kind.name());
    }

    void notify(Conversation conversation, Consumer<TurnListener> call) {
        observers.forEach(call);
        if (serves(conversation.kind())) {
            call.accept(of(conversation.kind()));
        }
    }
}
