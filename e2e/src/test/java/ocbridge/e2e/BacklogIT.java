package ocbridge.e2e;

import static ocbridge.e2e.Shared.MODEL;
import static ocbridge.e2e.Shared.unique;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import ocbridge.e2e.Shared.RoomKind;
import ocbridge.e2e.matrix.Account;
import ocbridge.e2e.matrix.Chat;
import ocbridge.e2e.rig.Json;
import ocbridge.e2e.server.Daemon;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** One kill and one start serve all these tests: each reads what became of its own room. */
class BacklogIT {
    private static final int MAX_QUEUE = 3;
    private static final String RUNNING = unique("running");
    private static final String CANCELLED = unique("cancelled");
    private static final String FLOOD = unique("flood");
    private static final String AHEAD = unique("ahead");

    private static Daemon daemon;
    private static Chat ordered;
    private static Chat flooded;
    private static Chat stopped;
    private static Chat edited;

    @BeforeAll
    static void talkWhileTheDaemonIsDown() {
        Account bot = Shared.synapse().register("bot");
        daemon = Shared.newDaemon(bot).set("MAX_QUEUE", MAX_QUEUE).serve();
        ordered = RoomKind.ENCRYPTED.openWith(bot);
        flooded = RoomKind.PLAIN.openWith(bot);
        stopped = RoomKind.PLAIN.openWith(bot);
        edited = RoomKind.PLAIN.openWith(bot);
        stopped.say("@hold " + RUNNING);
        MODEL.awaitRun(RUNNING);

        daemon.kill();
        List.of("one", "two", "three").forEach(ordered::say);
        // More than one sync carries, so the first ones must be fetched. The hold keeps the queue from draining.
        flooded.say("@hold " + FLOOD);
        for (int n = 1; n < 30; n++) {
            flooded.say("flood " + n);
        }
        List.of(CANCELLED + " a", CANCELLED + " b", "!stop", "after the stop").forEach(stopped::say);
        edited.say("@hold " + AHEAD);
        edited.user().send(edited.room(), "m.room.message", Json.parse("""
                {"msgtype": "m.text", "body": "* right", "m.new_content": {"msgtype": "m.text", "body": "right"},
                 "m.relates_to": {"rel_type": "m.replace", "event_id": "%s"}}""".formatted(edited.say("wrong"))));
        daemon.start();
    }

    @AfterAll
    static void stopDaemon() {
        daemon.close();
    }

    @Test
    void promptsRunInOrderAndNoneIsRefusedAsBusy() {
        assertThat(ordered.awaitAnswers(3)).containsExactly("echo: one", "echo: two", "echo: three");
        assertThat(ordered.ask("@history")).isEqualTo("one | two | three");
        assertThat(ordered.notices()).noneMatch(notice -> notice.contains("Already running"));
    }

    @Test
    void promptsBeyondTheQueuesLimitShareOneNotice() {
        flooded.say("!status");
        flooded.awaitNotice("Running for");
        MODEL.release(FLOOD);

        assertThat(flooded.awaitAnswers(1 + MAX_QUEUE))
                .containsExactly("echo: @hold " + FLOOD, "echo: flood 1", "echo: flood 2", "echo: flood 3");
        assertThat(flooded.ask("@history")).isEqualTo("@hold " + FLOOD + " | flood 1 | flood 2 | flood 3");
        assertThat(flooded.notices())
                .filteredOn(notice -> notice.contains("queue is full"))
                .hasSize(1);
    }

    @Test
    void aLaterStopEndsWhatRunsAndCancelsWhatWaitsButNotWhatFollows() {
        assertThat(stopped.awaitAnswers(1)).containsExactly("echo: after the stop");
        assertThat(stopped.awaitNotice("dropped")).contains("2");
        assertThat(stopped.ask("@history")).isEqualTo("@hold " + RUNNING + " | after the stop");
        assertThat(MODEL.runsOf(CANCELLED)).isEmpty();
    }

    @Test
    void aPromptThatStillWaitsTakesItsEditedText() {
        edited.say("!status");
        edited.awaitNotice("Running for");
        MODEL.release(AHEAD);

        assertThat(edited.awaitAnswers(2)).containsExactly("echo: @hold " + AHEAD, "echo: right");
    }
}
