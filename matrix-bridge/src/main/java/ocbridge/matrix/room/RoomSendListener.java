package ocbridge.matrix.room;

import com.fasterxml.jackson.databind.JsonNode;
import ocbridge.common.phrase.Phrase;
import ocbridge.common.text.Json;
import ocbridge.common.text.Texts;
import ocbridge.common.workspace.FileRefusal;
import ocbridge.matrix.files.OutgoingFiles;
import ocbridge.matrix.messenger.Place;
import ocbridge.matrix.messenger.RoomMessenger;
import ocbridge.matrix.outbox.OutboxSender;
import ocbridge.matrix.outbox.Outgoing;
import ocbridge.matrix.outbox.PendingFile;
import ocbridge.matrix.text.Content;

public record RoomSendListener(RoomMessenger messenger, EchoGuard echoes, OutgoingFiles files)
        implements OutboxSender.Listener {
    @Override
    public void sending(Outgoing message) {
        if (message.role() != Outgoing.Role.FILE
                && message.role() != Outgoing.Role.REACTION
                && message.role() != Outgoing.Role.PROJECT_FILE) {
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
            case FILE, PROJECT_FILE -> {
                if (content.has(Content.FILE_TEXT)
                        && content.at("/info/mimetype").asText().equals(Content.MARKDOWN)) {
                    messenger.answerRest(place, content.path(Content.FILE_TEXT).asText());
                } else {
                    messenger.say(
                            place,
                            Phrase.SEND_REFUSED,
                            Texts.oneLine(content.path("body").asText(), 200),
                            Texts.oneLine(reason, 200));
                }
            }
            case NOTICE, PROGRESS, EXPIRING, REACTION -> {}
        }
    }

    @Override
    public void fileRefused(Outgoing message, PendingFile file, FileRefusal.Reason reason) {
        files.explain(
                new Place(
                        message.room(),
                        Relations.of(Json.read(message.content())).thread()),
                file,
                reason);
    }
}
