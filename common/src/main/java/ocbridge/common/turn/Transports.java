package ocbridge.common.turn;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import ocbridge.common.actor.Actor;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.phrase.Phrase;
import ocbridge.common.phrase.Sentence;

/** The transports in use. Turns of any other kind wait, untouched, for a run in which theirs is switched on. */
public final class Transports {
    private final Map<Conversation.Kind, Transport> byKind = new ConcurrentHashMap<>();

    private final List<Extension> extensions = new CopyOnWriteArrayList<>();
    private final List<TurnListener> observers = new CopyOnWriteArrayList<>();

    public void extend(Extension extension) {
        extensions.add(extension);
    }

    public List<Extension> extensions() {
        return extensions;
    }

    /** Only of a chat, since any other conversation has stricter rules of its own. */
    public boolean distrusts(Conversation conversation) {
        return conversation.kind().isChat()
                && extensions.stream().anyMatch(extension -> extension.distrusts(conversation));
    }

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

    /** Joins the caller's transaction. */
    public void inform(Conversation conversation, List<Sentence> news) {
        notify(conversation, listener -> listener.informed(conversation, news));
    }

    /** The admin acts from outside the conversation, so its own users must be told. Anyone else reads the result there. */
    public void informIfAdmin(Actor actor, Conversation conversation, List<Sentence> news) {
        if (actor.kind() == Actor.Kind.ADMIN) {
            inform(conversation, news.stream().map(Phrase.FROM_CONSOLE::with).toList());
        }
    }

    void notify(Conversation conversation, Consumer<TurnListener> call) {
        observers.forEach(call);
        if (serves(conversation.kind())) {
            call.accept(of(conversation.kind()));
        }
    }
}
