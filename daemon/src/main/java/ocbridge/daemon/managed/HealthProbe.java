package ocbridge.daemon.managed;

import java.io.IOException;
import java.net.Proxy;
import java.time.Duration;
import java.util.Objects;
import okhttp3.Credentials;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;

/** Tells whether an OpenCode of either generation answers and accepts its password. */
final class HealthProbe {
    private final OkHttpClient http = new OkHttpClient.Builder()
            .proxy(Proxy.NO_PROXY)
            .followRedirects(false)
            .callTimeout(Duration.ofSeconds(2))
            .build();

    boolean answers(ServerProcess server) {
        try (Response health = get(server, "/global/health")) {
            if (!health.isSuccessful() || isJson(health)) {
                return health.isSuccessful();
            }
            // v2 answers v1's route with its web app, whatever the password.
            try (Response info = get(server, "/api/info")) {
                return info.isSuccessful() && isJson(info);
            }
        } catch (IOException notYet) {
            return false;
        }
    }

    private Response get(ServerProcess server, String path) throws IOException {
        Request request = new Request.Builder()
                .url(server.url().newBuilder().encodedPath(path).build())
                .header(
                        "Authorization",
                        Credentials.basic("opencode", server.password().value()))
                .header("Connection", "close")
                .build();
        return http.newCall(request).execute();
    }

    private static boolean isJson(Response response) {
        return Objects.toString(response.header("Content-Type"), "").startsWith("application/json");
    }
}
