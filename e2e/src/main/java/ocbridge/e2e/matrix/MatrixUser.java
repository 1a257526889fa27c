package ocbridge.e2e.matrix;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Set;
import ocbridge.e2e.rig.Json;

/** A person on one device. Rooms, users and events go by their Matrix ids. */
public interface MatrixUser {
    Account account();

    String createRoom(NewRoom room);

    void invite(String room, String user);

    void join(String room);

    void leave(String room);

    void kick(String room, String user);

    /** {@code invite}, {@code join} or {@code leave} as this device knows it; empty for one who was never there. */
    String membership(String room, String user);

    /** Returns the event's id. */
    String send(String room, String type, JsonNode content);

    default String say(String room, String text) {
        return send(
                room, "m.room.message", Json.object().put("msgtype", "m.text").put("body", text));
    }

    /** The room's events so far, oldest first. An edit is an event of its own, and changes no other. */
    List<TimelineEvent> timeline(String room);

    Set<String> typing(String room);
}
