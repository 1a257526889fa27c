package ocbridge.e2e.matrix;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import ocbridge.e2e.rig.Http;
import ocbridge.e2e.rig.Json;

/** A device that speaks bare HTTP. It has no keys, and sends in clear even to an encrypted room. */
public final class PlainUser implements MatrixUser {
    private static final String TYPING_ONLY = """
            {"room": {"ephemeral": {"types": ["m.typing"]}, "state": {"types": []}, "timeline": {"types": []}}}""";

    private final Account account;
    private final Http api;
    private final Map<String, List<TimelineEvent>> timelines = new HashMap<>();
    private final Map<String, String> readUpTo = new HashMap<>();
    private final Map<String, Set<String>> typing = new HashMap<>();
    private String syncedUpTo = "";

    public PlainUser(Account account) {
        this.account = account;
        api = account.api().bearer(account.logIn().accessToken());
    }

    @Override
    public Account account() {
        return account;
    }

    /** The client-server API under this device's token, for whatever has no method here. */
    public Http api() {
        return api;
    }

    @Override
    public String createRoom(NewRoom room) {
        return api.post("/createRoom", room.toRequest()).ok().path("room_id").asText();
    }

    @Override
    public void invite(String room, String user) {
        api.post(path(room, "invite"), Json.object().put("user_id", user)).ok();
    }

    @Override
    public void join(String room) {
        api.post(path(room, "join"), Json.object()).ok();
    }

    @Override
    public void leave(String room) {
        api.post(path(room, "leave"), Json.object()).ok();
    }

    @Override
    public void kick(String room, String user) {
        api.post(path(room, "kick"), Json.object().put("user_id", user)).ok();
    }

    @Override
    public String membership(String room, String user) {
        return api.get(path(room, "state/m.room.member/" + encode(user))).field("membership");
    }

    @Override
    public String send(String room, String type, JsonNode content) {
        return api.send("PUT", path(room, "send/" + type + "/" + UUID.randomUUID()), content.toString())
                .ok()
                .path("event_id")
                .asText();
    }

    @Override
    public synchronized List<TimelineEvent> timeline(String room) {
        List<TimelineEvent> timeline = timelines.computeIfAbsent(room, unread -> new ArrayList<>());
        while (true) {
            JsonNode page = api.get(path(room, "messages?dir=f&limit=500" + readUpTo.getOrDefault(room, "")))
                    .ok();
            if (page.path("chunk").isEmpty()) {
                return List.copyOf(timeline);
            }
            for (JsonNode event : page.path("chunk")) {
                timeline.add(TimelineEvent.of(event, event.path("type").asText().equals("m.room.encrypted")));
            }
            readUpTo.put(room, "&from=" + encode(page.required("end").asText()));
        }
    }

    @Override
    public synchronized Set<String> typing(String room) {
        JsonNode sync = api.get("/sync?timeout=0&filter=" + encode(TYPING_ONLY) + syncedUpTo)
                .ok();
        syncedUpTo = "&since=" + encode(sync.path("next_batch").asText());
        for (Map.Entry<String, JsonNode> joined : sync.at("/rooms/join").properties()) {
            for (JsonNode event : joined.getValue().at("/ephemeral/events")) {
                typing.put(
                        joined.getKey(),
                        Json.items(event.at("/content/user_ids")).stream()
                                .map(JsonNode::asText)
                                .collect(Collectors.toSet()));
            }
        }
        return typing.getOrDefault(room, Set.of());
    }

    private static String path(String room, String rest) {
        return "/rooms/" + encode(room) + "/" + rest;
    }

    private static String encode(String text) {
        return URLEncoder.encode(text, UTF_8);
    }
}
