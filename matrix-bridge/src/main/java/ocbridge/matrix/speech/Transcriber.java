package ocbridge.matrix.speech;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import ocbridge.common.failure.Failure;
import ocbridge.common.settings.Finding;
import ocbridge.common.settings.Secret;
import ocbridge.common.text.Json;
import okhttp3.MediaType;
import okhttp3.MultipartBody;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;

/** Calls {@code /v1/audio/transcriptions}. */
public final class Transcriber {
    /** The most that OpenAI takes. */
    public static final int MAX_MB = 25;

    private static final Duration TIMEOUT = Duration.ofMinutes(2);
    private static final int MAX_RESPONSE_BYTES = 1_000_000;

    /** Servers tell the format by the file's extension. Element records Ogg, so that is the default. */
    private static final Map<String, String> EXTENSIONS = Map.of(
            "mpeg", "mp3", "mp3", "mp3", "mp4", "m4a", "m4a", "m4a", "aac", "m4a", "wav", "wav", "webm", "webm", "flac",
            "flac");

    public sealed interface Result {
        /** @param text empty if nothing was said */
        record Text(String text) implements Result {}

        /** @param cause one line, with no secret in it */
        record Failed(String cause) implements Result {}
    }

    private final TranscriptionSettings settings;
    private final OkHttpClient http;

    public Transcriber(TranscriptionSettings settings) {
        this(settings, TIMEOUT);
    }

    Transcriber(TranscriptionSettings settings, Duration timeout) {
        this.settings = settings;
        // A redirect would send the recording to a server that the admin did not name.
        http = new OkHttpClient.Builder()
                .followRedirects(false)
                .readTimeout(timeout)
                .writeTimeout(timeout)
                .callTimeout(timeout)
                .build();
    }

    /** @param mimeType as the sender's client gave it */
    public Result transcribe(byte[] audio, String mimeType) {
        String subtype = mimeType.toLowerCase(Locale.ROOT).replaceAll("^\\w+/(x-)?|\\s*;.*", "");
        String extension = EXTENSIONS.getOrDefault(subtype, "ogg");
        MediaType type = MediaType.get("audio/" + (EXTENSIONS.containsKey(subtype) ? subtype : "ogg"));
        Request.Builder request = new Request.Builder()
                .url(settings.url())
                .post(new MultipartBody.Builder()
                        .setType(MultipartBody.FORM)
                        .addFormDataPart("model", settings.model())
                        .addFormDataPart("response_format", "json")
                        .addFormDataPart("file", "voice." + extension, RequestBody.create(audio, type))
                        .build());
        Secret key = settings.key();
        if (key != null) {
            request.header("Authorization", "Bearer " + key.value());
        }
        try (Response response = http.newCall(request.build()).execute()) {
            JsonNode body = Json.read(response.peekBody(MAX_RESPONSE_BYTES).string());
            if (response.isSuccessful() && body.path("text").isTextual()) {
                return new Result.Text(body.path("text").asText().strip());
            }
            return failed("HTTP " + response.code() + " "
                    + Stream.of("/error/message", "/error", "/detail")
                            .flatMap(field -> Json.text(body.at(field)).stream())
                            .findFirst()
                            .orElse(""));
        } catch (IOException e) {
            return failed(String.valueOf(e.getMessage()));
        }
    }

    /** A server may quote the key in its error. */
    private Result failed(String cause) {
        Secret key = settings.key();
        return new Result.Failed(
                new Failure(Failure.Kind.UPSTREAM_REFUSED, key == null ? cause : cause.replace(key.value(), "[hidden]"))
                        .detail());
    }

    /** For {@code doctor}: has one second of silence transcribed. */
    public Finding check() {
        return transcribe(silence(), "audio/wav") instanceof Result.Failed failed
                ? Finding.fail(
                        "transcription",
                        "The server did not transcribe a test recording (%s). Check TRANSCRIBE_URL, TRANSCRIBE_API_KEY and TRANSCRIBE_MODEL."
                                .formatted(failed.cause()))
                : Finding.ok("transcription", "the server transcribes with " + settings.model());
    }

    /** A WAV file of 16-bit mono samples at 16 kHz. */
    private static byte[] silence() {
        int bytesPerSecond = 32_000;
        return ByteBuffer.allocate(44 + bytesPerSecond)
                .order(ByteOrder.LITTLE_ENDIAN)
                .put("RIFF".getBytes(StandardCharsets.US_ASCII))
                .putInt(36 + bytesPerSecond)
                .put("WAVEfmt ".getBytes(StandardCharsets.US_ASCII))
                .putInt(16)
                .putShort((short) 1)
                .putShort((short) 1)
                .putInt(16_000)
                .putInt(bytesPerSecond)
                .putShort((short) 2)
                .putShort((short) 16)
                .put("data".getBytes(StandardCharsets.US_ASCII))
                .putInt(bytesPerSecond)
                .array();
    }
}
