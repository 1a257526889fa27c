package ocbridge.matrix.room;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class CommandTest {
    @ParameterizedTest
    @ValueSource(
            strings = {"!stop", "/stop", "//stop", " !STOP ", "!Stop\n", "!stop\u00a0", "\u00a0!stop", "\u202f!stop"})
    void aCommandIsRecognisedHoweverItIsTyped(String text) {
        assertThat(Command.parse(text)).contains(new Command.Call(Command.STOP, ""));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "!important note",
                "/etc/hosts is wrong",
                "stop",
                "!stopwatch",
                "/new/file.txt",
                "please !stop",
                "!",
                ""
            })
    void anythingElseIsAPrompt(String text) {
        assertThat(Command.parse(text)).isEmpty();
    }

    @Test
    void whatFollowsTheWordIsItsArguments() {
        assertThat(Command.parse("!new  Deux\nlignes")).contains(new Command.Call(Command.NEW, "Deux\nlignes"));
    }

    @ParameterizedTest
    @EnumSource
    void theWordThatHelpShowsRunsItsCommand(Command command) {
        assertThat(Command.parse(command.word()).map(Command.Call::command)).contains(command);
    }
}
