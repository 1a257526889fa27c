package ocbridge.e2e.matrix;

import com.fasterxml.jackson.databind.node.ObjectNode;
import ocbridge.e2e.rig.Json;

/** A private room that is yet to be created. */
public record NewRoom(String name, boolean encrypted) {
    public static NewRoom plain(String name) {
        return new NewRoom(name, false);
    }

    public static NewRoom encrypted(String name) {
        return new NewRoom(name, true);
    }

    ObjectNode toRequest() {
        ObjectNode request = Json.object().put("name", name).put("preset", "private_chat");
        if (encrypted) {
            request.putArray("initial_state")
                    .addObject()
                    .put("type", "m.room.encryption")
                    .put("state_key", "")
                    .putObject("content")
                    .put("algorithm", "m.megolm.v1.aes-sha2");
        }
        return request;
    }
}
