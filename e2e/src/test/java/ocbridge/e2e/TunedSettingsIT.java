package ocbridge.e2e;

import static ocbridge.e2e.ProxyErrors.assertError;
import static ocbridge.e2e.Shared.MODEL;
import static ocbridge.e2e.Shared.unique;
import static org.assertj.core.api.Assertions.assertThat;

import ocbridge.e2e.Shared.RoomKind;
import ocbridge.e2e.matrix.Account;
import ocbridge.e2e.matrix.Chat;
import ocbridge.e2e.rig.Wait;
import ocbridge.e2e.server.Daemon;
import ocbridge.e2e.server.OpenCodeServer;
import ocbridge.e2e.turtle.TurtleClient;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** One daemon that differs from the defaults wherever it can: French, impatient, polling only, logged in by token. */
class TunedSettingsIT {
    private static Account bot;
    private static Daemon daemon;

    @BeforeAll
    static void startDaemon() {
        bot = Shared.synapse().register("bot");
        daemon = Shared.newDaemon(bot)
                .unset("MATRIX_PASSWORD")
                .set("MATRIX_ACCESS_TOKEN", bot.logIn().accessToken())
                .unset("OPENCODE_BASE_URL")
                .set("OC_BASE_URL", Shared.openCode().url())
                .unset("OPENCODE_SERVER_PASSWORD")
                .set("OC_AUTH", OpenCodeServer.authorization())
                .set("OPENCODE_EVENTS", false)
                .set("BRIDGE_LANG", "fr")
                .set("APPROVALS", "opencode")
                .set("MAX_ATTEMPTS", 4)
                .set("MAX_CHUNK", 500)
                .set("MAX_PROMPT_CHARS", 100)
                .set("REQUEST_TIMEOUT_MS", 2000)
                .serve();
    }

    @AfterAll
    static void stopDaemon() {
        daemon.close();
    }

    @Test
    void aTokenLoginAndPollingAloneHoldAnEncryptedConversation() {
        Chat chat = RoomKind.ENCRYPTED.openWith(bot);

        assertThat(chat.ask("bonjour")).isEqualTo("echo: bonjour");
        assertThat(chat.ask("@history")).isEqualTo("bonjour");
    }

    @Test
    void theBotSpeaksFrench() {
        Chat chat = RoomKind.PLAIN.openWith(bot);
        String key = unique("held");
        assertThat(chat.provokeNotice("!help")).contains("!stop").containsPattern("[éèê]");

        chat.say("@hold " + key);
        assertThat(chat.awaitNotice(Chat.RECEIVED)).startsWith("👀 Reçu");
        chat.say("encore");

        assertThat(chat.awaitNotice("⏳")).containsIgnoringCase("déjà").contains("!stop");
        MODEL.release(key);
    }

    @Test
    void aLongTurnGetsOneStillRunningNoticeAndThenItsAnswer() {
        Chat chat = RoomKind.PLAIN.openWith(bot);
        String key = unique("held");
        chat.say("@hold " + key);
        chat.awaitNotice("⏱️");

        // Another room's notice shows that as many polls have passed again.
        Chat clock = RoomKind.PLAIN.openWith(bot);
        clock.say("@hold " + key);
        clock.awaitNotice("⏱️");
        MODEL.release(key);

        assertThat(chat.awaitAnswers(1)).containsExactly("echo: @hold " + key);
        assertThat(chat.notices()).filteredOn(notice -> notice.contains("⏱️")).hasSize(1);
    }

    @Test
    void anAnswerHasTheTextOfEveryStepButNoToolPart() {
        String answer = RoomKind.PLAIN.openWith(bot).ask("@bash echo $((6 * 7))");

        assertThat(answer).matches("Running it\\.\\s+tool said: 42");
    }

    @Test
    void chunksFollowTheirSetting() {
        Chat chat = RoomKind.PLAIN.openWith(bot);

        chat.say("@long 800");

        assertThat(chat.awaitAnswers(2)).allMatch(chunk -> chunk.length() <= 500);
    }

    @Test
    void thePromptLimitFollowsItsSetting() {
        assertError(TurtleClient.of(daemon).ask("a".repeat(101)), 413, "prompt_too_long");
    }

    @Test
    void aSlowAgentTimesATurtleOutAndItsSessionRecovers() {
        TurtleClient turtle = TurtleClient.of(daemon);
        String session = turtle.createSession("slow");
        String key = unique("held");

        assertError(turtle.ask(session, "@hold " + key), 504, "upstream_timeout");

        MODEL.release(key);
        Wait.until("the session to be free", () -> turtle.ask(session, "again"), answer -> answer.status() == 200);
        assertThat(MODEL.runsOf(key)).hasSize(1);
    }
}
