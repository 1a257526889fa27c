package ocbridge.e2e;

import static ocbridge.e2e.Shared.MODEL;
import static ocbridge.e2e.Shared.RIG;
import static ocbridge.e2e.Shared.unique;
import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import javax.imageio.ImageIO;
import ocbridge.e2e.Shared.RoomKind;
import ocbridge.e2e.matrix.Account;
import ocbridge.e2e.matrix.Chat;
import ocbridge.e2e.rig.Wait;
import ocbridge.e2e.server.Daemon;
import ocbridge.e2e.server.OpenCodeRelease;
import ocbridge.e2e.server.OpenCodeServer;
import ocbridge.e2e.server.ShellRule;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class SteeringIT {
    private OpenCodeServer openCode;
    private Account bot;
    private Daemon daemon;
    private String room;
    private Chat chat;
    private String correction;

    OpenCodeRelease release() {
        return OpenCodeRelease.V2;
    }

    RoomKind kind() {
        return RoomKind.ENCRYPTED;
    }

    @BeforeAll
    void start() {
        openCode = OpenCodeServer.start(RIG, release(), ShellRule.ALLOW, MODEL);
        bot = Shared.synapse().register(unique("bot"));
        daemon = Shared.withMatrix(Daemon.using(RIG, openCode), bot)
                .set("POLL_MS", 300)
                .set("MATRIX_RATE_LIMIT", "off")
                .serve();
    }

    @AfterAll
    void stop() {
        daemon.close();
        openCode.close();
    }

    @BeforeEach
    void openRoom() {
        room = unique("room");
        chat = Chat.open(kind().user(), kind().named(room), bot);
        correction = unique("correction");
    }

    @Test
    void aRefusedMessageJoinsTheTurnAtItsNextStep() {
        chat.ask("@bash echo hi");
        assertThat(chat.provokeNotice(correction)).contains("!steer", "!queue");
        steer("!steer");
        chat.say("!allow");

        Posts.awaitText(chat, correction);
        assertThat(chat.answers()).last().isEqualTo("Running it.\n\necho: " + correction);
        assertThat(chat.ask("@history")).containsOnlyOnce(correction);
    }

    @Test
    void aSteerDuringTheLastStepIsAnsweredAfterIt() {
        String key = unique("held");
        chat.say("@hold " + key);
        MODEL.awaitRun(key);
        steer("!steer " + correction);
        MODEL.release(key);

        assertThat(chat.awaitAnswers(2)).containsExactly("echo: @hold " + key, "echo: " + correction);
        assertThat(chat.ask("@history")).containsOnlyOnce(correction);
        assertThat(MODEL.runsOf(correction)).hasSize(1);
    }

    @Test
    void aSteerThatTheTurnNeverTookRunsOnceAsTheNext() {
        chat.ask("@bash echo hi");
        steer("!steer " + correction);
        chat.say("!deny");

        Posts.awaitText(chat, correction);
        chat.awaitNotice("could not join");
        assertThat(chat.ask("@history")).containsOnlyOnce(correction);
        assertThat(MODEL.runsOf(correction)).hasSize(1);
    }

    @Test
    void aStopTakesTheSteerBack() {
        String key = unique("held");
        chat.say("@hold " + key);
        MODEL.awaitRun(key);
        steer("!steer " + correction);

        assertThat(chat.provokeNotice("!stop")).contains("Stopped");
        assertThat(chat.ask("@history")).doesNotContain(correction);
    }

    @Test
    void theWayOutOfARefusedPictureIsNamedAndWorks() throws Exception {
        chat.ask("before");
        ByteArrayOutputStream png = new ByteArrayOutputStream();
        ImageIO.write(new BufferedImage(4, 4, BufferedImage.TYPE_INT_RGB), "png", png);
        chat.user()
                .send(
                        chat.room(),
                        "m.room.message",
                        RoomMedia.upload(kind(), "m.image", "look @blind", png.toByteArray())
                                .put("filename", "photo.png"));
        assertThat(chat.awaitNotice("HTTP 400")).contains("!undo", "!new");
        assertThat(chat.provokeNotice("and now?")).contains("HTTP 400", "!undo", "!new");

        assertThat(chat.provokeNotice("!undo")).contains("and now?");
        assertThat(chat.provokeNotice("!undo")).contains("look");
        assertThat(chat.ask("@history")).isEqualTo("before");
    }

    /** Returns once OpenCode holds the correction. */
    private void steer(String command) {
        assertThat(chat.provokeNotice(command)).contains("next step");
        Wait.until("OpenCode to hold the steer", this::waitingText, text -> text.contains(correction));
    }

    private String waitingText() {
        String session = openCode.sessionsTitled(room).get(0);
        return openCode.api()
                .get(release().isV2() ? "/api/session/" + session + "/inbox" : "/session/" + session + "/message")
                .body();
    }
}
