package ocbridge.matrix.command;

import ocbridge.common.conversation.Conversation;
import ocbridge.matrix.client.EventId;
import ocbridge.matrix.inbox.Received;
import ocbridge.matrix.voice.Place;
import org.jspecify.annotations.Nullable;

/** @param repliedTo the event that the message answers, if it is a reply */
public record Invocation(
        Received received,
        Place place,
        Conversation conversation,
        String arguments,
        @Nullable EventId repliedTo) {
    /** What a turn made from this message is stored under. */
    public String source() {
        return received.event().id().value();
    }
}
