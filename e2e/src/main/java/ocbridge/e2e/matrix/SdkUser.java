package ocbridge.e2e.matrix;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.BufferedReader;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import ocbridge.e2e.rig.Child;
import ocbridge.e2e.rig.Installed;
import ocbridge.e2e.rig.Json;
import ocbridge.e2e.rig.Rig;
import ocbridge.e2e.rig.Unchecked;
import ocbridge.e2e.rig.Wait;

/** A device on matrix-js-sdk, whose encryption is Element Web's and shares no code with the daemon's client. */
public final class SdkUser implements MatrixUser, AutoCloseable {
    private static final String SCRIPT = "matrix-user.mjs";

    private final Account account;
    private final Child node;
    private final Writer requests;
    private final BufferedReader responses;

    private SdkUser(Rig rig, Account account) {
        this.account = account;
        // Node looks for packages beside the script.
        Path folder = rig.folder("matrix-user");
        Unchecked.run(() -> {
            Files.copy(Installed.inProject("e2e/src/main/node/" + SCRIPT), folder.resolve(SCRIPT));
            Files.createSymbolicLink(
                    folder.resolve("node_modules"), Installed.tool("matrix-js-sdk-43.0.0/node_modules"));
        });
        List<String> words =
                List.of(Installed.tool("bin/node").toString(), SCRIPT, String.valueOf(Wait.PATIENCE.toMillis()));
        node = rig.startPiped(rig.command(folder, Map.of(), words));
        requests = node.process().outputWriter(UTF_8);
        responses = node.process().inputReader(UTF_8);
    }

    /**
     * Gives the account a new identity, which signs this device. The device then neither shares keys with, nor reads
     * from, any device that its owner has not signed.
     */
    public static SdkUser crossSigned(Rig rig, Account account) {
        return new SdkUser(rig, account).logIn(true);
    }

    /** One more device, which nothing signs and which trusts every other. */
    public static SdkUser unsigned(Rig rig, Account account) {
        return new SdkUser(rig, account).logIn(false);
    }

    private SdkUser logIn(boolean crossSigned) {
        Account.Device device = account.logIn();
        call(Json.object()
                .put("action", "start")
                .put("baseUrl", account.homeserverUrl())
                .put("userId", account.id())
                .put("deviceId", device.id())
                .put("accessToken", device.accessToken())
                .put("crossSigned", crossSigned)
                .set("credentials", account.credentials()));
        return this;
    }

    @Override
    public Account account() {
        return account;
    }

    @Override
    public String createRoom(NewRoom room) {
        return call(Json.object().put("action", "createRoom").set("options", room.toRequest()))
                .asText();
    }

    @Override
    public void invite(String room, String user) {
        call(request("invite", room).put("user", user));
    }

    @Override
    public void join(String room) {
        call(request("join", room));
    }

    @Override
    public void leave(String room) {
        call(request("leave", room));
    }

    @Override
    public void kick(String room, String user) {
        call(request("kick", room).put("user", user));
    }

    @Override
    public String membership(String room, String user) {
        return call(request("membership", room).put("user", user)).asText();
    }

    @Override
    public String send(String room, String type, JsonNode content) {
        return call(request("send", room).put("type", type).set("content", content))
                .asText();
    }

    @Override
    public List<TimelineEvent> timeline(String room) {
        return Json.items(call(request("timeline", room))).stream()
                .map(event -> TimelineEvent.of(event, event.path("encrypted").asBoolean()))
                .toList();
    }

    @Override
    public Set<String> typing(String room) {
        return Json.items(call(request("typing", room))).stream()
                .map(JsonNode::asText)
                .collect(Collectors.toSet());
    }

    @Override
    public void close() {
        node.close();
    }

    /** Milliseconds from sending until the echo is decrypted, as the device itself counts them. */
    public double timeAnswer(String room, String prompt) {
        return call(request("timeAnswer", room).put("prompt", prompt)).asDouble();
    }

    private static ObjectNode request(String action, String room) {
        return Json.object().put("action", action).put("room", room);
    }

    private synchronized JsonNode call(JsonNode request) {
        JsonNode response = Unchecked.get(() -> {
            requests.write(request + "\n");
            requests.flush();
            String line = responses.readLine();
            if (line == null) {
                throw new IllegalStateException(SCRIPT + " exited:\n" + node.logTail());
            }
            return Json.parse(line);
        });
        if (response.has("error")) {
            throw new IllegalStateException(request.path("action") + " failed: " + response.path("error"));
        }
        return response.path("result");
    }
}
