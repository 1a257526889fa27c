package ocbridge.matrix.room;

import com.fasterxml.jackson.databind.JsonNode;
import ocbridge.common.phrase.Phrase;
import ocbridge.common.text.Json;
import ocbridge.common.text.Texts;
import ocbridge.matrix.messenger.Place;
import ocbridge.matrix.messenger.RoomMessenger;
import ocbridge.matrix.outbox.OutboxSender;
import ocbridge.matrix.outbox.Outgoing;
import ocbridge.matrix.text.Content;

public record RoomSendListener(RoomMessenger messenger, EchoGuard echoes) implements OutboxSender.Listener {
    @Override
    public void sending(Outgoing message) {
        if (message.role() != Outgoing.Role.FILE && message.role() != Outgoing.Role.REACTION) {
            echoes.said(
                    message.room(), Json.read(message.content()).path("body").asText());
        }
    }

    /** A refused notice gets no notice of its own, or a room that refuses everything would cause an endless loop. */
    @Override
    public void refused(Outgoing message, String reason) {
        JsonNode content = Json.read(message.content());
        Place place = new Place(message.room(), Relations.of(content).thread());
        switch (message.role()) {
            case ANSWER, SEQUEL -> messenger.say(place, Phrase.ANSWER_REFUSED, Texts.oneLine(reason, 200));
            case FILE ->
                messenger.answerRest(place, content.path(Content.FILE_TEXT).asText());
            case NOTICE, PROGRESS, EXPIRING, REACTION -> {}
        }
    }
}
