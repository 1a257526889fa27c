package ocbridge.matrix.room;

import java.util.Optional;
import java.util.stream.Collectors;
import ocbridge.common.text.Json;
import ocbridge.common.text.Texts;
import ocbridge.matrix.client.EventId;
import ocbridge.matrix.client.MatrixClient;
import ocbridge.matrix.client.Reading;
import ocbridge.matrix.client.RoomId;
import ocbridge.matrix.client.UserId;

/** An earlier message that a prompt refers to. */
record Quote(UserId sender, String text) {
    private static final String OPENING = "In reply to ";
    private static final int MAX_LENGTH = 4000;

    /** The text is empty if it cannot be read: the prompt is worth running without it. */
    static Optional<Quote> fetch(MatrixClient client, RoomId room, EventId id) {
        return client.event(room, id).map(event -> {
            String text = client.read(event) instanceof Reading.Clear clear
                    ? Json.text(Json.read(clear.content()).path("body")).orElse("")
                    : "";
            return new Quote(event.sender(), text);
        });
    }

    String before(String prompt) {
        if (text.isEmpty()) {
            return prompt;
        }
        String lines =
                Texts.head(text, MAX_LENGTH).lines().map(line -> "> " + line).collect(Collectors.joining("\n"));
        return OPENING + sender + ":\n" + lines + "\n\n" + prompt;
    }

    /** An edit carries only the new words, so the quote is taken over from the old prompt. */
    static String keep(String oldPrompt, String words) {
        int end = oldPrompt.indexOf("\n\n");
        return oldPrompt.startsWith(OPENING + "@") && end > 0 ? oldPrompt.substring(0, end + 2) + words : words;
    }
}
