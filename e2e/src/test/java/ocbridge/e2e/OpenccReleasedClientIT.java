package ocbridge.e2e;

import static ocbridge.e2e.Shared.MODEL;
import static ocbridge.e2e.Shared.RIG;
import static ocbridge.e2e.Shared.unique;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CompletableFuture;
import ocbridge.e2e.rig.Installed;
import ocbridge.e2e.turtle.Turtle;
import org.junit.jupiter.api.Test;

/** Turtles keep old copies of opencc, so the first release's must work with today's proxy. */
class OpenccReleasedClientIT {
    private final Turtle turtle = Turtle.withRelease(RIG, "0.1.0").connectTo(Shared.daemon());

    @Test
    void aFollowUpContinuesTheSession() {
        String prompt = unique("l'été");

        assertThat(shown("opencc --check", "opencc " + prompt)).contains("All is well", "echo: " + prompt);
        assertThat(shown("opencc @history")).contains(prompt);
    }

    @Test
    void aQuestionIsAnswered() {
        assertThat(shown("opencc @question", "2")).contains("1. Red", "2. Blue").containsPattern("tool said: .*Blue");
    }

    @Test
    void ctrlTStopsTheAgent() {
        String key = unique("never");
        CompletableFuture<Turtle.Screen> screen = turtle.startTyping("opencc @hold " + key, "opencc hello");
        MODEL.awaitRun(key);

        turtle.holdCtrlT();

        assertThat(screen.join().unwrapped()).contains("The agent is stopped", "echo: hello");
        MODEL.awaitEnd(key);
    }

    @Test
    void anAnswerIsCollectedAfterAReboot() {
        String key = rebootInMidTurn();

        assertThat(shown("opencc --resume")).contains("echo: @hold " + key);
        assertThat(MODEL.runsOf(key)).hasSize(1);
    }

    @Test
    void anUpgradeKeepsTheTokenTheConversationAndTheUnansweredPrompt() {
        String key = rebootInMidTurn();

        assertThat(shown("wget run " + Shared.daemon().url() + "/install.lua")).contains("is ready");

        assertThat(Installed.inProject("lua/apis/libopencc.lua")).hasContent(turtle.read("apis/libopencc.lua"));
        assertThat(shown("opencc --resume")).contains("echo: @hold " + key);
        assertThat(shown("opencc @history")).contains(key);
        assertThat(MODEL.runsOf(key)).hasSize(1);
    }

    /** Returns the prompt's key. */
    private String rebootInMidTurn() {
        String key = unique("held");
        CompletableFuture<Turtle.Screen> interrupted = turtle.startTyping("opencc @hold " + key);
        MODEL.awaitRun(key);
        turtle.reboot();
        assertThat(interrupted.join().unwrapped()).contains("opencc --resume");
        MODEL.release(key);
        return key;
    }

    private String shown(String... lines) {
        Turtle.Screen screen = turtle.type(lines);
        assertThat(screen.succeeded()).as(screen.text()).isTrue();
        return screen.unwrapped();
    }
}
