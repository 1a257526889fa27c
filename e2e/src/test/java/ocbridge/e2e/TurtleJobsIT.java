package ocbridge.e2e;

import static ocbridge.e2e.ProxyErrors.assertError;
import static ocbridge.e2e.Shared.MODEL;
import static ocbridge.e2e.Shared.RIG;
import static ocbridge.e2e.Shared.unique;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import ocbridge.e2e.model.ScriptedModel;
import ocbridge.e2e.rig.Http;
import ocbridge.e2e.rig.Json;
import ocbridge.e2e.rig.Rig;
import ocbridge.e2e.server.Daemon;
import ocbridge.e2e.server.OpenCodeServer;
import ocbridge.e2e.turtle.TurtleClient;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** Jobs, tokens and tools, on a daemon whose turtles may read. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class TurtleJobsIT {
    private final Path workspace = RIG.folder("turtles");
    private Daemon daemon;
    private TurtleClient turtle;

    OpenCodeServer openCode() {
        return Shared.openCode();
    }

    @BeforeAll
    void start() {
        daemon = Daemon.using(RIG, openCode())
                .set("POLL_MS", 500)
                .set("TURTLE_TOOLS", "read")
                .set("OPENCODE_WORKSPACE", openCode().workspace())
                .set("TURTLE_WORKSPACE", workspace)
                .set("REQUEST_TIMEOUT_MS", 4000)
                .serve();
        turtle = TurtleClient.of(daemon);
    }

    @AfterAll
    void stop() {
        daemon.close();
    }

    @Test
    void aJobAndItsKeyOutliveAKill() {
        String key = unique("held");
        ObjectNode body = Json.object().put("prompt", "@hold " + key).put("requestKey", key);
        String job = turtle.submit(body);
        MODEL.awaitRun(key);
        daemon.kill();
        daemon.start();

        assertThat(turtle.submit(body)).isEqualTo(job);
        assertError(turtle.http().post("/ask?async=1", body.put("prompt", "another")), 400, "invalid_request");
        MODEL.release(key);
        assertThat(turtle.await(job, "done").path("reply").asText()).isEqualTo("echo: @hold " + key);
        assertThat(MODEL.runsOf(key)).hasSize(1);
    }

    @Test
    void aLongPollCarriesEachPieceOfTextOnce() {
        String job = turtle.submit("@slow 7");
        List<String> pieces = new ArrayList<>();
        JsonNode status = turtle.status(job, "wait=0");
        for (;
                status.has("cursor");
                status = turtle.status(
                        job, "wait=50&cursor=" + status.path("cursor").asText())) {
            pieces.add(status.path("text").asText());
        }

        assertThat(status.path("reply").asText()).isEqualTo(Posts.slowText(7)).startsWith(String.join("", pieces));
        assertThat(pieces).filteredOn(piece -> !piece.isEmpty()).hasSizeGreaterThan(1);
    }

    @Test
    void aSynchronousTimeoutNamesAJobThatCanBeStopped() {
        Http.Response late = turtle.ask("@hold " + unique("never"));
        assertError(late, 504, "upstream_timeout");

        turtle.http()
                .post("/ask/" + late.field("jobId") + "/stop", Json.object())
                .ok();
        assertThat(turtle.await(late.field("jobId"), "stopped")
                        .path("sessionId")
                        .asText())
                .isEqualTo(late.field("sessionId"));
    }

    @Test
    void aReplyIsFoldedBeforeItIsCutAndCanBeReadOn() {
        String job = turtle.submit(Json.object()
                .put("prompt", ScriptedModel.saying("**" + "œ".repeat(2500) + "**"))
                .put("charset", "latin1"));
        JsonNode first = turtle.await(job, "done");
        JsonNode rest = turtle.status(job, "offset=" + first.path("nextOffset"));

        assertThat(first.path("reply").asText()).hasSize(4096);
        assertThat(first.path("reply").asText() + rest.path("reply").asText()).isEqualTo("oe".repeat(2500));
        assertThat(rest.required("truncated").asBoolean()).isFalse();
        assertError(turtle.http().get("/ask/" + job + "/status?offset=-1"), 400, "invalid_request");
    }

    @Test
    void aQuestionIsAnsweredOnce() {
        String job = turtle.submit("@question");
        JsonNode waiting = turtle.await(job, "waiting");
        assertThat(waiting.path("question").findValuesAsText("label")).containsExactly("Red", "Blue");
        ObjectNode answer = Json.object().set("questionId", waiting.path("questionId"));

        assertError(
                turtle.http()
                        .post(
                                "/ask/" + job + "/answer",
                                answer.set("answers", Json.array().add("Red").add("Blue"))),
                400,
                "invalid_request");
        turtle.http()
                .post(
                        "/ask/" + job + "/answer",
                        answer.set("answers", Json.array().add("blue")))
                .ok();
        assertError(turtle.http().post("/ask/" + job + "/answer", answer), 404, "not_found");
        assertThat(turtle.await(job, "done").path("reply").asText()).contains("Blue");
    }

    @Test
    void aFailedJobGivesItsCode() {
        assertThat(turtle.await(turtle.submit("@fail 401"), "failed").toString())
                .contains("agent_failed")
                .doesNotContain("scripted");
    }

    @Test
    void theAgentReadsInsideItsFolderAndNowhereElse() throws IOException {
        Path inside = Files.writeString(workspace.resolve("notes.txt"), "diamonds at y=-59");
        Path outside = Files.writeString(openCode().workspace().resolve(unique("private")), "classified plans");

        assertThat(use("read", "filePath", inside)).contains("diamonds");
        assertThat(use("read", "filePath", outside)).doesNotContain("classified");
        assertThat(use(
                        "read",
                        "filePath",
                        workspace.resolve("../" + workspace.getParent().relativize(outside))))
                .doesNotContain("classified");
        assertThat(use("grep", "path", outside.getParent())).doesNotContain("classified plans");
        assertThat(use("read", "filePath", Files.writeString(workspace.resolve(".env"), "classified")))
                .doesNotContain("classified");
        assertThat(MODEL.runsOf(inside.toString()).get(0).tools())
                .contains("read")
                .isSubsetOf("read", "grep", "glob", "list", "question");
    }

    @Test
    void aTokenSeesOnlyItsOwnHasItsLimitsAndEndsWhenRevoked() {
        String token = daemon.run("token", "add", "mineur", "--per-minute", "2", "--at-once", "1")
                .output()
                .strip();
        TurtleClient own = new TurtleClient(new Http(daemon.url()).bearer(token));
        String key = unique("held");
        String job = own.submit("@hold " + key);

        assertError(turtle.http().get("/ask/" + job + "/status"), 404, "not_found");
        assertError(turtle.http().post("/ask/" + job + "/stop", Json.object()), 404, "not_found");
        assertError(turtle.ask(own.status(job, "").path("sessionId").asText(), "hello"), 410, "session_expired");
        assertError(own.ask("at once"), 429, "rate_limited");
        MODEL.release(key);
        own.await(job, "done");
        own.await(own.submit("second"), "done");
        Http.Response third = own.ask("third");
        assertError(third, 429, "rate_limited");
        assertThat(third.headers().firstValueAsLong("Retry-After").orElseThrow())
                .isBetween(1L, 60L);

        assertThat(daemon.run("token", "add", "mineur").errors()).contains("already");
        assertThat(daemon.run("token", "list").output()).contains("mineur").doesNotContain(token);
        assertThat(daemon.run("token", "revoke", "mineur").status()).isZero();
        assertError(own.http().get("/ask/" + job + "/status"), 401, "unauthorized");
    }

    @Test
    void aTurtlesFolderInsideAProjectIsRefused() {
        Rig.Finished refused = Daemon.using(RIG, openCode())
                .set("TURTLE_TOOLS", "read")
                .set("OPENCODE_WORKSPACE", openCode().workspace())
                .set("TURTLE_WORKSPACE", openCode().workspace())
                .run("serve");

        assertThat(refused.status()).isEqualTo(1);
        assertThat(refused.errors()).contains("TURTLE_WORKSPACE", "apart");
    }

    private String use(String tool, String field, Path path) {
        ObjectNode input = Json.object()
                .put(field, path.toString())
                .put("path", path.toString())
                .put("pattern", "classified");
        return turtle.await(turtle.submit("@tool " + tool + " " + input), "done")
                .path("reply")
                .asText();
    }

    @Test
    void aTurtlesFolderInsideAnyRepositoryIsRefused() throws IOException {
        Path repository = RIG.folder("repository");
        Files.createDirectory(repository.resolve(".git"));
        Rig.Finished refused = Daemon.using(RIG, openCode())
                .set("OPENCODE_WORKSPACE", openCode().workspace())
                .set("TURTLE_WORKSPACE", Files.createDirectory(repository.resolve("turtles")))
                .run("serve");

        assertThat(refused.errors()).contains("TURTLE_WORKSPACE", "all of the git repository " + repository);
    }
}
