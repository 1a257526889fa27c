package ocbridge.e2e.rig;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;

/** Calls to one server, with the headers that each of them carries. */
public record Http(String baseUrl, Map<String, String> headers) {
    // OpenCode mishandles the h2c upgrade that Java attempts by default.
    private static final HttpClient CLIENT = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();
    private static final Duration PROBE_TIMEOUT = Duration.ofSeconds(5);

    public record Response(int status, HttpHeaders headers, String body) {
        public JsonNode json() {
            return Json.parse(body);
        }

        public String field(String name) {
            return json().path(name).asText();
        }

        /** The body of a success; anything else throws. */
        public JsonNode ok() {
            if (status / 100 != 2) {
                throw new IllegalStateException("HTTP " + status + ": " + body);
            }
            return json();
        }
    }

    public Http(String baseUrl) {
        this(baseUrl, Map.of("Content-Type", "application/json"));
    }

    public Http with(String header, String value) {
        Map<String, String> more = new HashMap<>(headers);
        more.put(header, value);
        return new Http(baseUrl, Map.copyOf(more));
    }

    public Http bearer(String token) {
        return with("Authorization", "Bearer " + token);
    }

    public Response get(String path) {
        return send("GET", path, "");
    }

    public Response post(String path, JsonNode body) {
        return send("POST", path, body.toString());
    }

    public Response send(String method, String path, String body) {
        return send(method, path, body, Wait.PATIENCE);
    }

    private Response send(String method, String path, String body, Duration timeout) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(baseUrl + path))
                .timeout(timeout)
                .method(method, body.isEmpty() ? BodyPublishers.noBody() : BodyPublishers.ofString(body));
        headers.forEach(request::header);
        var response = Unchecked.get(() -> CLIENT.send(request.build(), BodyHandlers.ofString()));
        return new Response(response.statusCode(), response.headers(), response.body());
    }

    /** Whether the server is there and answers this path with 200. */
    public boolean answers(String path) {
        try {
            return send("GET", path, "", PROBE_TIMEOUT).status() == 200;
        } catch (UncheckedIOException notListening) {
            return false;
        }
    }
}
