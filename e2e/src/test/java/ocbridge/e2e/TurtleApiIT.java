package ocbridge.e2e;

import static ocbridge.e2e.ProxyErrors.assertError;
import static ocbridge.e2e.Shared.MODEL;
import static ocbridge.e2e.Shared.unique;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import ocbridge.e2e.matrix.Chat;
import ocbridge.e2e.matrix.NewRoom;
import ocbridge.e2e.model.ScriptedModel;
import ocbridge.e2e.rig.Http;
import ocbridge.e2e.rig.Json;
import ocbridge.e2e.server.Daemon;
import ocbridge.e2e.turtle.TurtleClient;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TurtleApiIT {
    private final TurtleClient turtle = TurtleClient.of(Shared.daemon());
    private final Http anonymous = new Http(Shared.daemon().url());

    @Test
    void healthNeedsNoToken() {
        Http.Response health = turtle.health();

        assertThat(health.status()).isEqualTo(200);
        assertThat(health.field("proxy")).isEqualTo("ok");
        assertThat(health.field("opencode")).isEqualTo("up");
        assertThat(health.headers().firstValue("x-request-id")).isPresent();
    }

    @Test
    void aSessionRemembersItsFirstPrompt() {
        Http.Response first = turtle.ask("I found diamonds");
        Http.Response second = turtle.ask(first.field("sessionId"), "@history");

        assertThat(first.field("reply")).isEqualTo("echo: I found diamonds");
        assertThat(first.json().required("truncated").booleanValue()).isFalse();
        assertThat(second.field("reply")).isEqualTo("I found diamonds");
        assertThat(second.field("sessionId")).isEqualTo(first.field("sessionId"));
    }

    @Test
    void noSessionIdMeansANewSessionEvenForTheSameTurtle() {
        Http.Response first = turtle.ask(Json.object().put("turtleId", "7").put("prompt", "hello"));
        Http.Response second = turtle.ask(Json.object().put("turtleId", "7").put("prompt", "@history"));

        assertThat(second.field("reply")).isEqualTo("(no history)");
        assertThat(second.field("sessionId")).isNotEqualTo(first.field("sessionId"));
    }

    @Test
    void aSessionCanBeCreatedAheadWithATitle() {
        String title = unique("quarry");
        String session = turtle.createSession(title);

        assertThat(Shared.openCode().session(session).path("title").asText()).contains(title);
        assertThat(turtle.ask(session, "hello").field("reply")).isEqualTo("echo: hello");
    }

    @Test
    void textCrossesUnchanged() {
        String text = "Voilà — c’est l’été 😀\n\"漢\" <b>\\n</b>";

        assertThat(turtle.ask(text).field("reply")).isEqualTo("echo: " + text);
    }

    @Test
    void reasoningIsNoPartOfAReply() {
        assertThat(turtle.ask("@think").field("reply")).isEqualTo("thought about it");
    }

    @Test
    void theTokenCanComeInItsOwnHeader() {
        TurtleClient other = new TurtleClient(anonymous.with("X-Proxy-Token", Daemon.PROXY_TOKEN));

        assertThat(other.ask("hello").field("reply")).isEqualTo("echo: hello");
    }

    @ParameterizedTest
    @ValueSource(strings = {"/ask", "/session"})
    void aMissingWrongOrMisplacedTokenIsRefused(String path) {
        String prompt = unique("unauthorized");
        var body = Json.object().put("prompt", prompt);

        assertError(anonymous.post(path, body), 401, "unauthorized");
        assertError(anonymous.bearer(Daemon.PROXY_TOKEN + "x").post(path, body), 401, "unauthorized");
        assertError(anonymous.post(path + "?token=" + Daemon.PROXY_TOKEN, body), 401, "unauthorized");
        assertThat(MODEL.runsOf(prompt)).isEmpty();
    }

    @Test
    void browsersAreGrantedNothing() {
        Http page = turtle.http().with("Origin", "http://localhost").with("Access-Control-Request-Method", "POST");

        assertThat(page.send("OPTIONS", "/ask", "").headers().firstValue("access-control-allow-origin"))
                .isEmpty();
        assertThat(page.get("/health").headers().firstValue("access-control-allow-origin"))
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "{",
                "[]",
                "null",
                "{}",
                "{\"prompt\": \" \\n \"}",
                "{\"prompt\": 7}",
                "{\"prompt\": \"hello\", \"sessionId\": {}}"
            })
    void aMalformedBodyIsInvalid(String body) {
        assertError(turtle.http().send("POST", "/ask", body), 400, "invalid_request");
    }

    @Test
    void anUnknownRouteIsNotFound() {
        assertError(turtle.http().get("/nothing"), 404, "not_found");
    }

    @Test
    void theLongestPromptFitsEvenWhenEveryCharacterIsEscaped() {
        String body = "{\"prompt\": \"" + "\\u00e9".repeat(8192) + "\"}";

        assertThat(turtle.http().send("POST", "/ask", body).status()).isEqualTo(200);
        assertThat(MODEL.runsOf("é".repeat(8192))).hasSize(1);
    }

    @Test
    void aPromptOrABodyOverItsLimitIsTooLong() {
        assertError(turtle.ask("a".repeat(8193)), 413, "prompt_too_long");
        assertError(
                turtle.http().send("POST", "/ask", "{\"prompt\": \"hello\"" + " ".repeat(65_536) + "}"),
                413,
                "prompt_too_long");
    }

    @Test
    void aReplyIsCutOnlyPastItsLimit() {
        Http.Response whole = turtle.ask("@long 4096");
        Http.Response cut = turtle.ask("@long 4097");

        assertThat(whole.field("reply")).isEqualTo(ScriptedModel.longAnswer(4096));
        assertThat(whole.json().required("truncated").booleanValue()).isFalse();
        assertThat(cut.field("reply")).hasSizeBetween(4000, 4096);
        assertThat(ScriptedModel.longAnswer(4097)).startsWith(cut.field("reply"));
        assertThat(cut.json().required("truncated").booleanValue()).isTrue();
    }

    @Test
    void aBusySessionRefusesASecondPromptAndHoldsUpNoOther() {
        String session = turtle.createSession("busy");
        String key = unique("held");
        String refused = unique("refused");
        var first = CompletableFuture.supplyAsync(() -> turtle.ask(session, "@hold " + key));
        MODEL.awaitRun(key);

        assertError(turtle.ask(session, refused), 409, "busy");
        assertThat(turtle.ask("elsewhere").field("reply")).isEqualTo("echo: elsewhere");

        MODEL.release(key);
        assertThat(first.join().field("reply")).isEqualTo("echo: @hold " + key);
        assertThat(turtle.ask(session, "@history").field("reply")).isEqualTo("@hold " + key);
    }

    @Test
    void aSessionThatOpenCodeLostIsExpiredAndNeverReplaced() {
        String session = turtle.ask("hello").field("sessionId");
        String prompt = unique("stale");
        Shared.openCode().deleteSession(session);

        assertError(turtle.ask(session, prompt), 410, "session_expired");
        assertError(turtle.ask(session, prompt), 410, "session_expired");
        assertThat(MODEL.runsOf(prompt)).isEmpty();
    }

    @Test
    void aSessionThatWasNotMadeForATurtleIsExpired() {
        String room = unique("room");
        String prompt = unique("intruding");
        Chat.open(Shared.plainUser(), NewRoom.plain(room), Shared.bot()).ask("private");

        assertError(turtle.ask(Shared.openCode().sessionsTitled(room).get(0), prompt), 410, "session_expired");
        assertError(turtle.ask(Shared.openCode().createSession("terminal"), prompt), 410, "session_expired");
        assertError(turtle.ask("ses_neverExisted", prompt), 410, "session_expired");
        assertThat(MODEL.runsOf(prompt)).isEmpty();
    }

    @Test
    void aTurtleHasNoToolsEvenThoughOpenCodeAllowsThem() {
        Path trace = Shared.openCode().workspace().resolve(unique("trace"));

        Http.Response answer = turtle.ask("@bash touch " + trace);

        assertThat(answer.field("reply")).isEqualTo("tool unavailable: shell");
        assertThat(MODEL.runsOf(trace.toString()).get(0).tools()).isSubsetOf("question");
        assertThat(trace).doesNotExist();
    }

    @Test
    void aProviderFailureGivesNeitherItsDetailNorTheEarlierAnswer() {
        String session = turtle.ask("earlier").field("sessionId");

        Http.Response failed = turtle.ask(session, "@fail 401");

        assertError(failed, 502, "agent_failed");
        assertThat(failed.body()).doesNotContain("scripted", "earlier");
        assertThat(turtle.ask(session, "again").field("reply")).isEqualTo("echo: again");
    }
}
