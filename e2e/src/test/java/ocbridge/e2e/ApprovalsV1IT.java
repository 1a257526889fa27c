package ocbridge.e2e;

import static ocbridge.e2e.Shared.MODEL;
import static ocbridge.e2e.Shared.RIG;
import static org.assertj.core.api.Assertions.assertThat;

import ocbridge.e2e.Shared.RoomKind;
import ocbridge.e2e.matrix.Account;
import ocbridge.e2e.matrix.Chat;
import ocbridge.e2e.rig.Json;
import ocbridge.e2e.server.Daemon;
import ocbridge.e2e.server.OpenCodeRelease;
import ocbridge.e2e.server.OpenCodeServer;
import ocbridge.e2e.server.ShellRule;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class ApprovalsV1IT extends Approvals {
    private static OpenCodeServer openCode;
    private static Account bot;
    private static Daemon daemon;

    @BeforeAll
    static void startServers() {
        openCode = OpenCodeServer.start(RIG, OpenCodeRelease.V1, ShellRule.ALLOW, MODEL);
        bot = Shared.synapse().register("bot");
        daemon = Shared.withMatrix(Daemon.using(RIG, openCode).set("POLL_MS", 500), bot)
                .serve();
    }

    @AfterAll
    static void stopServers() {
        daemon.close();
        openCode.close();
    }

    @Override
    OpenCodeServer openCode() {
        return openCode;
    }

    @Override
    Chat open(RoomKind kind) {
        return kind.openWith(bot);
    }

    @Override
    String shellTool() {
        return "bash";
    }

    @Override
    void allowElsewhere(String text) {
        String id =
                naming(text, openCode.api().get("/permission").ok()).path("id").asText();
        openCode.api()
                .post("/permission/" + id + "/reply", Json.object().put("reply", "once"))
                .ok();
    }

    /** It would inherit only the session's denials, and so run its shell unasked. */
    @Test
    void aSubagentThatWouldNotAskDoesNotRun() {
        assertThat(open(RoomKind.PLAIN).ask("@subagent"))
                .containsAnyOf("tool unavailable", "prevents you")
                .doesNotContain("tool said: hi");
    }

    @Test
    void theReceiptShowsThePlan() {
        Chat chat = open(RoomKind.PLAIN);
        chat.say("""
                @together @tool todowrite {"todos": [{"content": "Dig", "status": "completed", "priority": "high"}, \
                {"content": "Build", "status": "in_progress", "priority": "high"}]} @bash echo planned""");

        assertThat(Posts.awaitEdit(chat, "Build")).contains("☑ Dig\n▶ Build");
        Posts.awaitRequest(chat, 1);
        assertThat(chat.ask("!allow")).contains("planned");
    }
}
