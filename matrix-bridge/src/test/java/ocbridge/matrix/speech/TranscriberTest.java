package ocbridge.matrix.speech;

import static com.github.tomakehurst.wiremock.client.WireMock.aResponse;
import static com.github.tomakehurst.wiremock.client.WireMock.okJson;
import static com.github.tomakehurst.wiremock.client.WireMock.post;
import static com.github.tomakehurst.wiremock.core.WireMockConfiguration.options;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.tomakehurst.wiremock.WireMockServer;
import com.github.tomakehurst.wiremock.verification.LoggedRequest;
import java.time.Duration;
import java.util.Map;
import ocbridge.common.settings.Finding;
import ocbridge.common.settings.SettingsReader;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Against the documented contract of OpenAI's route. No speech model is run. */
class TranscriberTest {
    private static final String ROUTE = "/v1/audio/transcriptions";
    private static final String KEY = "made-up-key";
    private static final byte[] AUDIO = {'O', 'g', 'g', 'S', 0, -1};

    private final WireMockServer server =
            new WireMockServer(options().bindAddress("127.0.0.1").dynamicPort());

    @BeforeEach
    void start() {
        server.start();
    }

    @AfterEach
    void stop() {
        server.stop();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "/", "/v1", "/v1/", ROUTE})
    void theRecordingGoesAsAFormWithTheModelAndTheKey(String path) {
        server.stubFor(post(ROUTE).willReturn(okJson("{\"text\": \" Corrige l’été.\\n\"}")));

        assertThat(transcriber(path).transcribe(AUDIO, "audio/ogg; codecs=opus"))
                .isEqualTo(new Transcriber.Result.Text("Corrige l’été."));

        assertThat(sent().getHeader("Authorization")).isEqualTo("Bearer " + KEY);
        assertThat(sent().getPart("model").getBody().asString()).isEqualTo("whisper-1");
        assertThat(sent().getPart("file").getBody().asBytes()).isEqualTo(AUDIO);
    }

    @ParameterizedTest
    @CsvSource({
        "audio/ogg, ogg",
        "audio/mp4, m4a",
        "audio/x-m4a, m4a",
        "audio/MPEG, mp3",
        "'audio/webm;codecs=opus', webm",
        "'', ogg",
        "'audio/\"x', ogg"
    })
    void theFileIsNamedForItsFormat(String mimeType, String extension) {
        server.stubFor(post(ROUTE).willReturn(okJson("{\"text\": \"\"}")));

        transcriber("").transcribe(AUDIO, mimeType);

        assertThat(sent().getBodyAsString()).contains("filename=\"voice." + extension + "\"");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    400 | {"error": {"message": "Invalid file format."}}   | HTTP 400 Invalid file format.
                    401 | {"error": {"message": "Wrong made-up-key"}}      | HTTP 401 Wrong [hidden]
                    413 | <html>Too large</html>                           | HTTP 413
                    429 | {"error": {"message": "Rate limit reached"}}     | HTTP 429 Rate limit reached
                    404 | {"detail": "Model not installed"}                | HTTP 404 Model not installed
                    200 | {"error": "failed to read the audio"}            | HTTP 200 failed to read the audio
                    307 | moved                                            | HTTP 307
                    """)
    void aFailureHasItsCauseAndNoKey(int status, String body, String cause) {
        server.stubFor(post(ROUTE)
                .willReturn(aResponse()
                        .withStatus(status)
                        .withHeader("Location", "/other")
                        .withBody(body)));

        assertThat(transcriber("").transcribe(AUDIO, "audio/ogg")).isEqualTo(new Transcriber.Result.Failed(cause));
        assertThat(server.getAllServeEvents()).hasSize(1);
    }

    @Test
    void aServerThatHangsIsGivenUpOn() {
        server.stubFor(post(ROUTE).willReturn(okJson("{\"text\": \"late\"}").withFixedDelay(3000)));

        assertThat(new Transcriber(settings(""), Duration.ofMillis(200)).transcribe(AUDIO, "audio/ogg"))
                .isInstanceOf(Transcriber.Result.Failed.class);
    }

    @Test
    void theCheckSendsAWavFileAndNamesTheSettingsWhenItFails() {
        assertThat(transcriber("").check().text()).contains("HTTP 404", "TRANSCRIBE_URL");

        server.stubFor(post(ROUTE).willReturn(okJson("{\"text\": \"\"}")));
        assertThat(transcriber("").check().verdict()).isEqualTo(Finding.Verdict.OK);
        assertThat(sent().getPart("file").getBody().asBytes()).hasSize(32_044).startsWith('R', 'I', 'F', 'F');
    }

    private LoggedRequest sent() {
        return server.getAllServeEvents().get(0).getRequest();
    }

    private Transcriber transcriber(String path) {
        return new Transcriber(settings(path));
    }

    private TranscriptionSettings settings(String path) {
        return TranscriptionSettings.read(new SettingsReader(Map.of(
                        "TRANSCRIBE_URL", "http://127.0.0.1:" + server.port() + path, "TRANSCRIBE_API_KEY", KEY)))
                .orElseThrow();
    }
}
