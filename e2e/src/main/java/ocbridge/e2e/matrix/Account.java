package ocbridge.e2e.matrix;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import ocbridge.e2e.rig.Http;
import ocbridge.e2e.rig.Json;

/** A Matrix account; {@code id} is the full user id. */
public record Account(String homeserverUrl, String id, String password) {
    public record Device(String id, String accessToken) {}

    /** Each login makes a new device. */
    public Device logIn() {
        JsonNode login = api().post("/login", credentials()).ok();
        return new Device(
                login.path("device_id").asText(), login.path("access_token").asText());
    }

    Http api() {
        return new Http(homeserverUrl + "/_matrix/client/v3");
    }

    ObjectNode credentials() {
        ObjectNode credentials = Json.object().put("type", "m.login.password").put("password", password);
        credentials.putObject("identifier").put("type", "m.id.user").put("user", id);
        return credentials;
    }
}
