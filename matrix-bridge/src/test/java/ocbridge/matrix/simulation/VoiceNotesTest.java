package ocbridge.matrix.simulation;

import static com.github.tomakehurst.wiremock.client.WireMock.okJson;
import static com.github.tomakehurst.wiremock.client.WireMock.post;
import static com.github.tomakehurst.wiremock.client.WireMock.serverError;
import static com.github.tomakehurst.wiremock.core.WireMockConfiguration.options;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.github.tomakehurst.wiremock.WireMockServer;
import java.util.Map;
import java.util.Set;
import ocbridge.common.agent.opencode.ServerInfo.Generation;
import ocbridge.common.text.Json;
import ocbridge.matrix.client.RoomId;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class VoiceNotesTest extends Simulation {
    private static final RoomId ROOM = new RoomId("!room:example.org");
    private static final String ROUTE = "/v1/audio/transcriptions";

    private final WireMockServer speech =
            new WireMockServer(options().bindAddress("127.0.0.1").dynamicPort());
    private World world;

    @BeforeEach
    void start() {
        speech.start();
        start(Set.of());
    }

    private void start(Set<Integer> crashAt) {
        world = new World(
                storage, 1, Generation.V2, Map.of("TRANSCRIBE_URL", "http://127.0.0.1:" + speech.port()), crashAt);
        world.pass(ofSeconds(1));
    }

    @AfterEach
    void stop() {
        speech.stop();
    }

    @Test
    void aVoiceNoteIsShownAndRunOnceWhereverTheDaemonIsKilled() {
        speak("corrige l’été");
        world.settle();
        int steps = world.steps.taken();

        for (int step = 0; step < steps; step++) {
            start(Set.of(step));
            speak("corrige l’été");
            world.settle();

            assertThat(world.openCode.ran).as(world.steps.trace()).containsExactly("corrige l’été");
            assertThat(world.homeserver.botMessages(ROOM))
                    .as(world.steps.trace())
                    .containsOnlyOnce("🎙️ “corrige l’été”", "answer to corrige l’été");
        }
    }

    @Test
    void spokenCommandsAreOnlyWords() {
        speak("!new");
        world.settle();

        assertThat(world.openCode.ran).containsExactly("!new");
    }

    @Test
    void aSpokenApprovalApprovesNothing() {
        world.homeserver.post(ROOM, "command");
        world.pass(ofSeconds(40));
        speak("!allow 1");
        world.pass(ofSeconds(20));

        assertThat(world.core().actions().deciding().countOpen()).isOne();
        assertThat(said()).contains("“!allow 1”", "Already running");
    }

    @Test
    void aFailureOrASilenceIsToldAndRunsNothing() {
        speak("");
        world.settle();
        speech.stubFor(post(ROUTE).willReturn(serverError()));
        sendRecording(new byte[1]);
        world.settle();
        sendRecording(new byte[25_000_001]);
        world.settle();

        assertThat(said()).contains("heard no words", "could not be transcribed (HTTP 500)", "over 25 MB");
        assertThat(world.openCode.ran).isEmpty();
    }

    @Test
    void withNoServerTheRefusalNamesTheSettingAndNothingIsFetched() {
        world = new World(storage, 1, Generation.V2, Map.of("BRIDGE_LANG", "fr"), Set.of());
        world.pass(ofSeconds(1));
        speak("bonjour");
        world.settle();

        assertThat(said()).contains("messages vocaux", "TRANSCRIBE_URL");
        assertThat(world.homeserver.downloads).isEmpty();
    }

    private void speak(String words) {
        speech.stubFor(post(ROUTE).willReturn(okJson(Json.write(Map.of("text", words)))));
        sendRecording(new byte[1]);
    }

    private void sendRecording(byte[] audio) {
        world.homeserver.media.put("mxc://hs/voice", audio);
        ObjectNode content = Json.object()
                .put("msgtype", "m.audio")
                .put("body", "Voice message")
                .put("url", "mxc://hs/voice");
        content.putObject("org.matrix.msc3245.voice");
        world.homeserver.add(
                ROOM,
                ModelHomeserver.USER,
                Json.object().put("type", "m.room.message").set("content", content));
    }

    private String said() {
        return String.join("\n", world.homeserver.botMessages(ROOM));
    }
}
