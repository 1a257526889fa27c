package ocbridge.matrix.command;

import ocbridge.common.actor.Actor;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.phrase.Phrase;
import ocbridge.matrix.client.EventId;
import ocbridge.matrix.inbox.InboxEntry;
import ocbridge.matrix.messenger.Place;
import ocbridge.matrix.messenger.RoomMessenger;
import org.jspecify.annotations.Nullable;

/** @param repliedTo the event that the message answers, if it is a reply */
public record Invocation(
        InboxEntry entry,
        Place place,
        Conversation conversation,
        String arguments,
        @Nullable EventId repliedTo,
        RoomMessenger messenger) {
    /** What a turn made from this message is stored under. */
    public String source() {
        return entry.event().id().value();
    }

    public Actor sender() {
        return entry.sender();
    }

    /** Runs the effect in the transaction that marks the message as handled. Only the first commit counts. */
    public void commit(Runnable effect) {
        entry.commit(effect);
    }

    /** Commits a notice and nothing else. */
    public void reply(Phrase phrase, Object... values) {
        commit(() -> messenger.say(place, phrase, values));
    }

    /** The same message, saying those words. */
    public Invocation with(String words) {
        return new Invocation(entry, place, conversation, words, repliedTo, messenger);
    }
}
