package ocbridge.matrix.messenger;

import ocbridge.common.conversation.Conversation;
import ocbridge.matrix.client.EventId;
import ocbridge.matrix.client.RoomId;
import org.jspecify.annotations.Nullable;

/** Where a conversation happens: a room, or a thread in it. */
public record Place(RoomId room, @Nullable EventId thread) {
    public static Place of(RoomId room) {
        return new Place(room, null);
    }

    public static Place of(Conversation conversation) {
        String[] parts = conversation.address().split(" ", 2);
        return new Place(new RoomId(parts[0]), parts.length == 1 ? null : new EventId(parts[1]));
    }

    public String address() {
        return thread == null ? room.value() : room.value() + " " + thread.value();
    }
}
