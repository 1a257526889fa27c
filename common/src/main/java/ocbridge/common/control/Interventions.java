package ocbridge.common.control;

import java.util.function.Supplier;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.conversation.Conversations;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.failure.Failure;
import ocbridge.common.request.Requests;
import ocbridge.common.storage.Database;
import ocbridge.common.turn.Intervention;
import ocbridge.common.turn.Surfaces;
import ocbridge.common.turn.Turn;
import ocbridge.common.turn.TurnStore;
import ocbridge.common.turn.Turns;

/** What the admin may do to any conversation. It goes through the same guards as the conversation's own users. */
public record Interventions(
        Database database,
        Conversations conversations,
        TurnStore store,
        Turns turns,
        Requests requests,
        Surfaces surfaces) {
    /** False while its transport is switched off, when a prompt would only wait. */
    public boolean isServed(Conversation conversation) {
        return surfaces.serves(conversation.kind());
    }

    /** @param accept stores the turn under that source. The same source again does nothing */
    public void prompt(Conversation conversation, String source, String text, Supplier<Turn> accept) {
        database.atomically(() -> {
            if (store.find(conversation.id(), source).isEmpty()) {
                tell(conversation, new Intervention.Prompted(accept.get(), text));
            }
        });
    }

    public void stop(Conversation conversation) {
        database.atomically(() -> {
            boolean wasIdle = store.unfinished(conversation.id()).isEmpty();
            long waiting = turns.stop(conversation.id()).stream()
                    .filter(turn -> turn.state() == Turn.State.QUEUED)
                    .count();
            boolean hadRequests = requests.cancel(conversation.id());
            if (waiting > 0 || (wasIdle && hadRequests)) {
                tell(conversation, new Intervention.Dropped(waiting));
            }
        });
    }

    public void reset(Conversation conversation) {
        database.atomically(() -> {
            stop(conversation);
            conversations.bind(conversation.id(), null);
            tell(conversation, new Intervention.Reset());
        });
    }

    /** @throws BridgeException {@code BUSY} while a turn, a request or a background job is owed its outcome */
    public void forget(Conversation conversation) {
        database.atomically(() -> {
            if (!conversations.deleteIfIdle(conversation.id())) {
                throw new BridgeException(Failure.Kind.BUSY, "A reset also ends the wait for background jobs.");
            }
            tell(conversation, new Intervention.Forgotten());
        });
    }

    private void tell(Conversation conversation, Intervention intervention) {
        if (isServed(conversation)) {
            surfaces.of(conversation.kind()).steppedIn(conversation, intervention);
        }
    }
}
