package ocbridge.common.turn;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import ocbridge.common.conversation.Conversation;

/** The transports in use. Turns of any other kind wait, untouched, for a run in which theirs is switched on. */
public final class Surfaces {
    private final Map<Conversation.Kind, Surface> byKind = new ConcurrentHashMap<>();

    private final List<TurnListener> observers = new CopyOnWriteArrayList<>();

    public void attach(Conversation.Kind kind, Surface surface) {
        byKind.put(kind, surface);
    }

    /** Hears of every conversation's turns, before their transport does. */
    public void observe(TurnListener observer) {
        observers.add(observer);
    }

    public boolean serves(Conversation.Kind kind) {
        return byKind.containsKey(kind);
    }

    public Surface of(Conversation.Kind kind) {
        return requireNonNull(byKind.get(kind), kind.name());
    }

    void tell(Conversation conversation, Consumer<TurnListener> news) {
        observers.forEach(news);
        if (serves(conversation.kind())) {
            news.accept(of(conversation.kind()));
        }
    }
}
