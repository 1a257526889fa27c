package ocbridge.matrix.command;

import java.util.List;
import java.util.function.Supplier;
import ocbridge.common.actor.Actor;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.phrase.Sentence;
import ocbridge.common.phrase.Wording;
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
    public void reply(Wording phrase, Object... values) {
        commit(() -> messenger.say(place, phrase, values));
    }

    public void reply(List<Sentence> lines) {
        commit(() -> messenger.say(place, lines));
    }

    /** Does the work at most once, after the message is marked as handled, and says its result. */
    public void attempt(Supplier<List<Sentence>> work) {
        commit(() -> messenger.attempt(place, () -> messenger.words(work.get())));
    }

    /** The same message, saying those words. */
    public Invocation with(String words) {
        return new Invocation(entry, place, conversation, words, repliedTo, messenger);
    }
}
