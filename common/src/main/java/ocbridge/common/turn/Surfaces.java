package ocbridge.common.turn;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import ocbridge.common.conversation.Conversation;

/** The transports in use. Turns of any other kind wait, untouched, for a run in which theirs is switched on. */
public final class Surfaces {
    private final Map<Conversation.Kind, Surface> byKind = new ConcurrentHashMap<>();

    public void attach(Conversation.Kind kind, Surface surface) {
        byKind.put(kind, surface);
    }

    public boolean serves(Conversation.Kind kind) {
        return byKind.containsKey(kind);
    }

    public Surface of(Conversation.Kind kind) {
        return requireNonNull(byKind.get(kind), kind.name());
    }

    void tell(Conversation conversation, Consumer<TurnListener> news) {
        if (serves(conversation.kind())) {
            news.accept(of(conversation.kind()));
        }
    }
}
