package ocbridge.matrix.speech;

import java.util.Optional;
import ocbridge.common.settings.Secret;
import ocbridge.common.settings.SettingsReader;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** @param url the whole address of the transcription route */
public record TranscriptionSettings(HttpUrl url, @Nullable Secret key, String model) {
    /** Empty if voice notes are not transcribed. */
    public static Optional<TranscriptionSettings> read(SettingsReader settings) {
        return settings.url("TRANSCRIBE_URL")
                .map(url -> new TranscriptionSettings(
                        route(url),
                        settings.headerSecret("TRANSCRIBE_API_KEY").orElse(null),
                        settings.text("TRANSCRIBE_MODEL").orElse("whisper-1")));
    }

    /** Servers document their address as a host or as a base that ends in "/v1", so both will do. */
    private static HttpUrl route(HttpUrl given) {
        String path = given.encodedPath().replaceFirst("/+$", "");
        String missing =
                path.isEmpty() ? "/v1/audio/transcriptions" : path.endsWith("/v1") ? "/audio/transcriptions" : "";
        return given.newBuilder().encodedPath(path + missing).build();
    }
}
