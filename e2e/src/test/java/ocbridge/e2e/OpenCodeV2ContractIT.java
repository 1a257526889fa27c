package ocbridge.e2e;

import static ocbridge.e2e.Shared.MODEL;
import static ocbridge.e2e.Shared.unique;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import ocbridge.common.agent.BackgroundTurns;
import ocbridge.common.agent.MessageId;
import ocbridge.common.agent.Reply;
import ocbridge.common.agent.Session;
import ocbridge.common.failure.Failure;
import ocbridge.e2e.rig.Json;
import ocbridge.e2e.rig.Wait;
import ocbridge.e2e.server.OpenCodeRelease;
import org.junit.jupiter.api.Test;

class OpenCodeV2ContractIT extends OpenCodeContract {
    OpenCodeV2ContractIT() {
        super(OpenCodeRelease.V2);
    }

    @Test
    void anInterruptLeavesNoParkedPromptToRunLater() {
        Session session = newSession();
        String key = unique("held");
        hold(session, key);
        MessageId parked = park(session);

        stop(session);

        assertThat(openCode.read(session, parked).verdict()).isEqualTo(Reply.Stage.UNSEEN);
        assertThat(ask(session, "@history").text()).isEqualTo("@hold " + key);
    }

    @Test
    void aPromptThatAKillLeftParkedDoesNotRunWithTheNext() {
        Session session = newSession();
        String key = unique("held");
        hold(session, key);
        park(session);

        server.kill();
        server.start();

        assertThat(ask(session, "@history").text()).isEqualTo("@hold " + key);
    }

    @Test
    void aTurnThatAShutdownLeftWithNoIdleRowIsCutOff() {
        Session session = usedSession();
        String prompt = "@slow 60 " + unique("streamed");
        MessageId streamed = submit(session, prompt);
        MODEL.awaitRun(prompt);
        Wait.until(
                "the answer to begin", () -> latestRow(session).path("content").size() > 0);

        server.restart();

        assertThat(latestRow(session).path("type").asText()).isEqualTo("assistant");
        Reply reply = awaitReply(session, streamed);
        assertThat(reply.verdict()).isEqualTo(new Reply.Failed(Failure.Kind.CUT_OFF, ""));
        assertThat(reply.text()).startsWith("word1");
        assertThat(ask(session, "next").text()).isEqualTo("echo: next");
    }

    @Test
    void theAnswerToABackgroundJobIsFoundOnce() throws IOException {
        Session session = newSession();
        String signal = unique("signal");
        Reply started = ask(
                session,
                "@tool shell "
                        + Json.object()
                                .put(
                                        "command",
                                        "until [ -e " + signal + " ]; do sleep 0.1; done; echo $((6 * 7))-built")
                                .put("background", true));
        assertThat(started.backgroundJobs()).isEqualTo(1);

        Files.createFile(server.workspace().resolve(signal));

        Reply followUp = awaitReply(
                session,
                Wait.until(
                                "a turn with no prompt",
                                () -> openCode.require(BackgroundTurns.class)
                                        .findUnprompted(session, started.lastMessage()),
                                search -> search.found())
                        .mark());
        assertThat(followUp.text()).contains("42-built");
        assertThat(followUp.backgroundJobs()).isEqualTo(-1);
        assertThat(openCode.require(BackgroundTurns.class)
                        .findUnprompted(session, followUp.lastMessage())
                        .found())
                .isFalse();
    }

    private MessageId park(Session busy) {
        MessageId parked = submit(busy, "parked");
        assertThat(openCode.read(busy, parked).verdict()).isEqualTo(Reply.Stage.OPEN);
        return parked;
    }

    private JsonNode latestRow(Session session) {
        return server.api()
                .get("/api/session/" + session.id().value() + "/message?limit=1")
                .ok()
                .at("/data/0");
    }
}
