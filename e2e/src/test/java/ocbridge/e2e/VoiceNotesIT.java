package ocbridge.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static ocbridge.e2e.Shared.unique;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpServer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import ocbridge.e2e.matrix.Account;
import ocbridge.e2e.matrix.Chat;
import ocbridge.e2e.rig.Json;
import ocbridge.e2e.rig.Ports;
import ocbridge.e2e.server.Daemon;
import org.junit.jupiter.api.Test;

/** The transcription server is a stand-in that follows the documented contract. */
class VoiceNotesIT {
    @Test
    void anEncryptedVoiceNoteIsDecryptedTranscribedShownAndRun() throws Exception {
        String recording = unique("OggS");
        List<String> forms = new CopyOnWriteArrayList<>();
        HttpServer speech = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        speech.createContext("/v1/audio/transcriptions", exchange -> {
            try (exchange) {
                forms.add(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
                exchange.sendResponseHeaders(200, 0);
                exchange.getResponseBody().write("{\"text\": \" Corrige l’été.\"}".getBytes(UTF_8));
            }
        });
        speech.start();
        Account bot = Shared.synapse().register("bot");
        try (Daemon daemon = Shared.newDaemon(bot)
                .set("BRIDGE_LANG", "fr")
                .set("TRANSCRIBE_URL", Ports.url(speech.getAddress().getPort()))
                .serve()) {
            Chat chat = Shared.RoomKind.ENCRYPTED.openWith(bot);
            ObjectNode voice = RoomMedia.upload(
                    Shared.RoomKind.ENCRYPTED, "m.audio", "Voice message.ogg", recording.getBytes(UTF_8));
            chat.user().send(chat.room(), "m.room.message", voice.set("org.matrix.msc3245.voice", Json.object()));

            assertThat(chat.awaitAnswers(1)).containsExactly("echo: Corrige l’été.");
            assertThat(chat.notices()).contains("🎙️ « Corrige l’été. »");
            assertThat(forms).singleElement().asString().contains(recording, "whisper-1", "voice.ogg");
            assertThat(daemon.run("doctor").output()).containsPattern("ok +transcription");
        } finally {
            speech.stop(0);
        }
    }
}
