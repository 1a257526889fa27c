package ocbridge.matrix.room;

import ocbridge.common.action.Conversations;
import ocbridge.common.action.Stopping;
import ocbridge.common.action.TurnQueries;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.phrase.Phrase;
import ocbridge.common.text.Texts;
import ocbridge.common.turn.Turn;
import ocbridge.matrix.client.EventId;
import ocbridge.matrix.client.RoomId;
import ocbridge.matrix.messenger.Place;
import ocbridge.matrix.messenger.RoomMessenger;
import ocbridge.matrix.outbox.Outbox;

/**
 * Declines prompts and commands in a room that mutes the bot, each with a notice that is posted once it may speak. They
 * are not kept for later: by then their senders may no longer want them.
 */
public record UnanswerablePrompts(
        Conversations conversations, TurnQueries turns, Stopping stopping, RoomMessenger messenger, Outbox outbox) {
    private static final String TAG = "muted ";
    private static final int MAX_NAMED = 10;
    private static final int MAX_QUOTED = 100;

    /** @param source the id of the event that is declined */
    void decline(Place place, String source, String text) {
        int waiting = outbox.waiting(place.room(), TAG);
        if (waiting < MAX_NAMED) {
            messenger.sayOnce(place, TAG + source, Phrase.MUTED, Texts.oneLine(text, MAX_QUOTED));
        } else if (waiting == MAX_NAMED) {
            messenger.sayOnce(Place.of(place.room()), TAG + "from " + source, Phrase.MUTED_MORE);
        }
    }

    /** The notice would repeat the text of a message that its sender has deleted. */
    void forget(RoomId room, EventId deleted) {
        outbox.withdraw(room, TAG + deleted.value());
    }

    /** Declines the prompts that wait in the room and its threads. A turn that has begun goes on. */
    public void declineWaiting(RoomId room) {
        for (Conversation conversation : conversations.busy(Conversation.Kind.ROOM)) {
            Place place = Place.of(conversation);
            if (place.room().equals(room)) {
                turns.pending(conversation.id()).stream()
                        .filter(this::isUnsentFromRoom)
                        .forEach(turn -> decline(place, turn));
            }
        }
    }

    private void decline(Place place, Turn turn) {
        decline(place, turn.source(), Quote.strip(turns.prompt(turn.id())));
        stopping.stop(turn.id());
    }

    /** A room's prompt has an event id as its source. One from the console is answered there too, and so may run. */
    private boolean isUnsentFromRoom(Turn turn) {
        return turn.task() == Turn.Task.PROMPT && turn.source().startsWith("$") && turns.wasNeverSent(turn);
    }
}
