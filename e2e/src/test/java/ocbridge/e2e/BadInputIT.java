package ocbridge.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import ocbridge.e2e.Shared.RoomKind;
import ocbridge.e2e.matrix.Account;
import ocbridge.e2e.matrix.Chat;
import ocbridge.e2e.matrix.PlainUser;
import ocbridge.e2e.rig.Http;
import ocbridge.e2e.rig.Json;
import ocbridge.e2e.server.Daemon;
import ocbridge.e2e.turtle.TurtleClient;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** One daemon with a small heap is given bad input of each kind, and a bystander's room is answered throughout. */
class BadInputIT {
    private static final String CHUNKED = "Transfer-Encoding: chunked\r\n\r\n";
    private static final String MESSAGE = """
            {"msgtype": "m.text", "body": "odd", "formatted_body": "odd", "m.mentions": {"user_ids": []},
             "m.relates_to": {"m.in_reply_to": {"event_id": "$none"}}}""";
    private static final String EDIT = """
            {"msgtype": "m.text", "body": "* odd", "m.new_content": {"body": "odd"},
             "m.relates_to": {"rel_type": "m.replace", "event_id": "$none"}}""";
    private static final String FILE = """
            {"msgtype": "m.file", "body": "odd", "filename": "a", "url": "none", "file": {"key": {}}, "info": {"size": 1}}""";
    private static final String REACTION = """
            {"m.relates_to": {"rel_type": "m.annotation", "event_id": "$none", "key": "x"}}""";
    private static final String ENCRYPTED = """
            {"algorithm": "none", "session_id": "a", "ciphertext": "a"}""";

    private static Account bot;
    private static Daemon daemon;
    private static Chat bystander;

    /** A route that reads a body. */
    private record Target(String url, String path, String token) {
        String head() {
            return "POST %s HTTP/1.1\r\nHost: localhost\r\nOrigin: http://localhost\r\nAuthorization: Bearer %s\r\n"
                    .formatted(path, token);
        }

        int status(String rest) {
            try (RawCall call = RawCall.to(url)) {
                return call.send(head() + rest).status();
            }
        }
    }

    @BeforeAll
    static void start() {
        bot = Shared.synapse().register(Shared.unique("sturdy"));
        daemon = Shared.newDaemon(bot)
                .set("JAVA_OPTS", "-Xmx128m -XX:TieredStopAtLevel=1")
                .serve();
        bystander = RoomKind.PLAIN.openWith(bot);
    }

    @AfterAll
    static void stop() {
        daemon.close();
    }

    @AfterEach
    void theBystanderIsAnswered() {
        String word = Shared.unique("well");
        assertThat(bystander.ask(word)).isEqualTo("echo: " + word);
        assertThat(daemon.log().lines().filter(line -> line.matches(".*(OutOfMemoryError|StackOverflowError|ERROR).*")))
                .isEmpty();
    }

    private static Target ask() {
        return new Target(daemon.url(), "/ask", Daemon.PROXY_TOKEN);
    }

    private static Target admin() {
        return new Target(daemon.adminUrl(), "/api/tokens", daemon.adminToken());
    }

    private static Target signIn() {
        return new Target(daemon.adminUrl(), "/login", "wrong");
    }

    private static String sized(String body) {
        return "Content-Length: " + body.length() + "\r\n\r\n" + body;
    }

    private static String chunked(int length) {
        return CHUNKED + Integer.toHexString(length) + "\r\n" + "a".repeat(length) + "\r\n0\r\n\r\n";
    }

    @Test
    void oversizedRequestsAreRefused() {
        for (Target target : List.of(ask(), admin(), signIn())) {
            assertThat(target.status("Content-Length: 9000000000\r\n\r\n")).isEqualTo(413);
            assertThat(target.status("X-Long: " + "a".repeat(20_000) + "\r\n\r\n"))
                    .isEqualTo(431);
        }
        assertThat(ask().status(chunked(70_000))).isEqualTo(413);
        assertThat(signIn().status(chunked(10_000))).isEqualTo(413);
        assertThat(admin().status(chunked(1_001_000))).isEqualTo(413);
    }

    @Test
    void malformedAndDeeplyNestedRequestsAreRefused() {
        List<String> requests = List.of(
                sized("[".repeat(3000) + "]".repeat(3000)),
                sized("{\"a\":".repeat(1100) + "1" + "}".repeat(1100)),
                sized("{\"prompt\": [], \"name\": []}"),
                sized("{\"prompt\": \"cut"),
                sized("null"),
                sized("token=%zz%\u00ff\0"),
                "Content-Type: multipart/form-data; boundary=b\r\n" + sized("--b\r\nbroken"),
                "Content-Type: application/x-www-form-urlencoded; charset=none\r\n" + sized("token=a"),
                "Content-Length: -1\r\n\r\n",
                "Content-Length: 1\r\n" + CHUNKED,
                CHUNKED + "zz\r\n",
                "no colon\0\r\n\r\n");
        for (Target target : List.of(ask(), admin(), signIn())) {
            assertThat(requests)
                    .allSatisfy(request ->
                            assertThat(target.status(request)).as(target.path()).isIn(400, 403, 415));
        }
    }

    @Test
    void hundredsOfSlowRequestsHoldUpNobody() {
        List<Target> strangers =
                List.of(new Target(daemon.url(), "/ask", "wrong"), new Target(daemon.adminUrl(), "/api/tokens", "no"));
        List<RawCall> calls = new ArrayList<>();
        List<RawCall> read = new ArrayList<>();
        try {
            for (Target target : List.of(ask(), admin(), signIn(), strangers.get(0), strangers.get(1))) {
                for (int i = 0; i < 60; i++) {
                    RawCall body = RawCall.to(target.url()).send(target.head() + "Content-Length: 4\r\n\r\n[");
                    calls.add(body);
                    read.add(body);
                    calls.add(RawCall.to(target.url()).send(target.head() + "X-Slow: "));
                }
            }
            calls.forEach(call -> call.send("1"));

            assertThat(TurtleClient.of(daemon).ask("meanwhile").field("reply")).isEqualTo("echo: meanwhile");
            assertThat(daemon.admin().get("/metrics").status()).isEqualTo(200);

            assertThat(read)
                    .allSatisfy(call -> assertThat(call.send("1]").status()).isIn(400, 401, 403));
        } finally {
            calls.forEach(RawCall::close);
        }
    }

    @Test
    void aBodyThatStallsIsRefusedWhileALongAskIsNot() {
        try (RawCall stalled = RawCall.to(daemon.url()).send(ask().head() + "Content-Length: 4\r\n\r\n{")) {
            assertThat(TurtleClient.of(daemon).ask("@sleep 33").field("reply")).isEqualTo("echo: @sleep 33");
            assertThat(stalled.status()).isEqualTo(400);
        }
    }

    @Test
    void malformedEventsLeaveTheRoomWorking() {
        Chat chat = RoomKind.PLAIN.openWith(bot);
        PlainUser stranger = new PlainUser(Shared.synapse().register(Shared.unique("stranger")));
        chat.user().invite(chat.room(), stranger.account().id());
        stranger.join(chat.room());
        String prompt = Shared.unique("intruder");
        stranger.say(chat.room(), prompt);

        for (PlainUser sender : List.of(stranger, Shared.plainUser())) {
            int delivered = send(sender, chat, "m.room.message", MESSAGE)
                    + send(sender, chat, "m.room.message", EDIT)
                    + send(sender, chat, "m.room.message", FILE)
                    + send(sender, chat, "m.reaction", REACTION)
                    + send(sender, chat, "m.room.encrypted", ENCRYPTED);
            assertThat(delivered).as("events that the homeserver took").isGreaterThan(20);
        }

        chat.say("!help");
        chat.awaitNotice("!status");
        assertThat(Shared.MODEL.runsOf(prompt)).isEmpty();
    }

    /** Returns how many the homeserver took: it refuses some itself. */
    private static int send(PlainUser sender, Chat chat, String type, String sound) {
        String path = "/rooms/" + chat.room() + "/send/" + type + "/";
        return (int) spoilt(Json.parse(sound)).stream()
                .map(content -> sender.api().send("PUT", path + UUID.randomUUID(), content.toString()))
                .filter(response -> response.status() == 200)
                .count();
    }

    /** The object with each field in turn, at any depth, made deep and of the wrong type, or else huge. */
    private static List<JsonNode> spoilt(JsonNode sound) {
        List<JsonNode> all = new ArrayList<>();
        sound.properties().forEach(field -> {
            List<JsonNode> values = new ArrayList<>(spoilt(field.getValue()));
            values.add(Json.parse("[".repeat(100) + "7" + "]".repeat(100)));
            if (List.of("event_id", "key").contains(field.getKey())) {
                values.add(Json.parse("\"$" + "a".repeat(50_000) + "\""));
            }
            values.forEach(value -> all.add(((ObjectNode) sound.deepCopy()).set(field.getKey(), value)));
        });
        return all;
    }

    private static String times(int count, String text) {
        return " " + Base64.getEncoder().encodeToString(text.getBytes(UTF_8)) + " " + count;
    }

    static Stream<String> pathologicalMarkdown() {
        return Stream.of(
                times(5000, "> - "),
                times(3000, "[") + times(3000, "![a](") + times(3000, "`") + times(3000, "*a_ ") + times(9000, "|"),
                times(1, "[a]: http://x/") + times(30_000, "b") + times(1, "\n\n") + times(8000, "[a] "),
                times(1, "a") + times(100_000, "\u0301\u0323") + times(200_000, "[*`|"));
    }

    @Tag("slow") // CI has MarkdownParserTest and MatrixHtmlTest.
    @ParameterizedTest
    @MethodSource
    void pathologicalMarkdown(String pieces) {
        String word = Shared.unique("start");
        String prompt = "@repeat64" + times(1, word + "\n\n") + pieces;

        assertThat(RoomKind.PLAIN.openWith(bot).ask(prompt)).startsWith(word);

        Http.Response turtle =
                TurtleClient.of(daemon).ask(Json.object().put("prompt", prompt).put("charset", "latin1"));
        assertThat(turtle.field("reply")).startsWith(word);

        assertThat(Json.items(daemon.admin().get("/api/sessions").ok()))
                .filteredOn(row -> row.toString().contains(turtle.field("sessionId")))
                .singleElement()
                .satisfies(row -> assertThat(daemon.admin()
                                .get("/sessions/" + row.path("id").asText())
                                .body())
                        .contains(word));
    }
}
