package ocbridge.matrix.room;

import com.fasterxml.jackson.databind.JsonNode;
import ocbridge.common.action.Conversations;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.text.Texts;
import ocbridge.matrix.client.RoomId;
import ocbridge.matrix.messenger.Place;

/** Labels a conversation with its room's name, and a thread with that and its first words. */
record RoomLabels(Conversations conversations) {
    private static final String SEPARATOR = " › ";
    private static final int MAX_FIRST_WORDS = 40;
    /** Leaves room for the first words in a label. */
    private static final int MAX_NAME_IN_THREAD = 150;

    static String of(Place place, String roomName, String firstWords) {
        return place.thread() == null
                ? roomName
                : Texts.oneLine(roomName, MAX_NAME_IN_THREAD)
                        + SEPARATOR
                        + Texts.oneLine(firstWords.replace('›', '>'), MAX_FIRST_WORDS);
    }

    static boolean isRename(JsonNode event) {
        return event.path("type").asText().equals("m.room.name")
                && "".equals(event.path("state_key").textValue());
    }

    /** A room whose name was taken away goes by its id. */
    void rename(RoomId room, JsonNode event) {
        String name = event.at("/content/name").asText();
        conversations.all(Conversation.Kind.ROOM).stream()
                .filter(conversation -> Place.of(conversation).room().equals(room))
                .forEach(conversation -> relabel(conversation, name.isBlank() ? room.value() : name));
    }

    void relabel(Conversation conversation, String roomName) {
        String label = conversation.label();
        String firstWords = label.substring(label.lastIndexOf('›') + 1);
        conversations.relabel(conversation.id(), of(Place.of(conversation), roomName, firstWords));
    }
}
