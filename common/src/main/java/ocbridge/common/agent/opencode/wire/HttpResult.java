package ocbridge.common.agent.opencode.wire;

import com.fasterxml.jackson.databind.JsonNode;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.failure.Failure;
import ocbridge.common.text.Json;
import okhttp3.Headers;

/** An HTTP response from OpenCode. */
public record HttpResult(int status, Headers headers, String body) {
    /** @throws BridgeException unless this is a success that holds JSON or nothing */
    public JsonNode json() {
        JsonNode json = Json.read(body);
        if (status / 100 == 2 && (body.isEmpty() || !json.isMissingNode())) {
            return json;
        }
        if (status == 401) {
            throw new BridgeException(Failure.Kind.UPSTREAM_PASSWORD);
        }
        if (isSessionGone(json)) {
            throw new BridgeException(Failure.Kind.SESSION_GONE);
        }
        if (json.path("_tag").asText().equals("LocationNotFoundError")) {
            throw new BridgeException(
                    Failure.Kind.FOLDER_GONE, json.at("/location/directory").asText());
        }
        // A 4xx with an error message from OpenCode is final. Anything else may be a reverse proxy, or an upgrade under
        // way.
        boolean refused = status / 100 == 4 && !message(json).isEmpty();
        throw new BridgeException(
                refused ? Failure.Kind.UPSTREAM_REFUSED : Failure.Kind.UPSTREAM_SILENT,
                "HTTP " + status + " " + message(json));
    }

    public boolean isMissing() {
        JsonNode json = Json.read(body);
        return status == 404 && json.isObject() && !isSessionGone(json);
    }

    /** Not every 404 is a stale session: a message, a request or a folder can be missing too. */
    private boolean isSessionGone(JsonNode json) {
        return status == 404
                && (json.path("_tag").asText().equals("SessionNotFoundError")
                        || message(json).startsWith("Session not found"));
    }

    private static String message(JsonNode error) {
        return error.path("message").asText(error.at("/data/message").asText());
    }

    @Override
    public String toString() {
        return "HTTP " + status;
    }
}
