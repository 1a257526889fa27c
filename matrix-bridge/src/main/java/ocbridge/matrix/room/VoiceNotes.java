package ocbridge.matrix.room;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.util.Optional;
import ocbridge.common.concurrent.Scheduler;
import ocbridge.common.phrase.Phrase;
import ocbridge.common.text.Json;
import ocbridge.common.text.Texts;
import ocbridge.matrix.client.MatrixClient;
import ocbridge.matrix.client.MatrixException;
import ocbridge.matrix.client.MatrixStatus;
import ocbridge.matrix.command.Invocation;
import ocbridge.matrix.messenger.RoomMessenger;
import ocbridge.matrix.speech.Transcriber;
import org.jspecify.annotations.Nullable;

/**
 * Turns a voice note into the words of a prompt, and shows them to the room. Speech is easily misheard, so those words
 * are never read as a command, an approval or an answer.
 *
 * @param transcriber null unless {@code TRANSCRIBE_URL} is set
 */
public record VoiceNotes(
        @Nullable Transcriber transcriber, MatrixClient client, RoomMessenger messenger, Scheduler clock) {
    private static final Duration DOWNLOAD_TIMEOUT = Duration.ofSeconds(30);
    private static final int MAX_SHOWN = 8000;
    private static final Duration SLOW = Duration.ofSeconds(3);

    /** Empty if there is nothing to run, which the room has then been told. */
    Optional<String> transcribe(Invocation call, JsonNode content) {
        if (transcriber == null) {
            call.reply(Phrase.VOICE_OFF);
            return Optional.empty();
        }
        String tag = "transcribing " + call.source();
        call.entry()
                .whileUnhandled(
                        () -> messenger.sayLater(call.place(), tag, SLOW, messenger.words(Phrase.VOICE_LISTENING)));
        try {
            return download(call, content)
                    .flatMap(audio -> show(
                            call,
                            transcriber.transcribe(
                                    audio, content.at("/info/mimetype").asText())));
        } finally {
            messenger.withdraw(call.place().room(), tag);
        }
    }

    private Optional<byte[]> download(Invocation call, JsonNode content) {
        ByteArrayOutputStream audio = new ByteArrayOutputStream();
        try {
            if (client.download(Json.write(content), Transcriber.MAX_MB * 1_000_000, DOWNLOAD_TIMEOUT, audio)) {
                return Optional.of(audio.toByteArray());
            }
            call.reply(Phrase.VOICE_TOO_LARGE, Transcriber.MAX_MB);
        } catch (MatrixException.Refused e) {
            call.reply(Phrase.VOICE_UNREADABLE);
        } catch (MatrixException.Unavailable e) {
            // It is tried again during an outage, but one bad file must not hold up the room.
            if (client.status().state() != MatrixStatus.State.SYNCING
                    || !clock.hasPassed(DOWNLOAD_TIMEOUT, call.entry().at())) {
                throw e;
            }
            call.reply(Phrase.VOICE_UNREADABLE);
        }
        return Optional.empty();
    }

    private Optional<String> show(Invocation call, Transcriber.Result result) {
        if (result instanceof Transcriber.Result.Failed failed) {
            call.reply(Phrase.VOICE_FAILED, failed.cause());
            return Optional.empty();
        }
        String spoken = ((Transcriber.Result.Text) result).text();
        if (spoken.isEmpty()) {
            call.reply(Phrase.VOICE_SILENT);
            return Optional.empty();
        }
        // Apart from the prompt's commit, so that it shows even if that is refused. After a crash the words may differ,
        // and show again.
        String tag = "heard " + call.source() + " " + spoken.hashCode();
        call.entry()
                .whileUnhandled(() ->
                        messenger.sayOnce(call.place(), tag, Phrase.VOICE_HEARD, Texts.oneLine(spoken, MAX_SHOWN)));
        return Optional.of(spoken);
    }
}
