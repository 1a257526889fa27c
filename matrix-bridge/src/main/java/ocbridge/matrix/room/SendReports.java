package ocbridge.matrix.room;

import ocbridge.common.text.Json;
import ocbridge.common.text.Texts;
import ocbridge.matrix.outbox.OutboxSender;
import ocbridge.matrix.outbox.Outgoing;
import ocbridge.matrix.text.Phrase;

public record SendReports(Voice voice, EchoGuard echoes) implements OutboxSender.Reports {
    @Override
    public void sending(Outgoing message) {
        echoes.said(message.room(), Json.read(message.content()).path("body").asText());
    }

    /** A refused notice gets no notice of its own, or a room that refuses everything would never be done. */
    @Override
    public void refused(Outgoing message, String reason) {
        if (message.role() == Outgoing.Role.ANSWER || message.role() == Outgoing.Role.SEQUEL) {
            voice.say(message.room(), Phrase.ANSWER_REFUSED, Texts.oneLine(reason, 200));
        }
    }
}
