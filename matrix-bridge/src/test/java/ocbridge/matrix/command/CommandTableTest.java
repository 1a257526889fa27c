package ocbridge.matrix.command;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import ocbridge.common.phrase.Phrase;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CommandTableTest {
    private static final Command STOP = Command.transactional("stop", "", Phrase.HELP_STOP, call -> {});
    private final CommandTable table = new CommandTable(null, List.of(STOP));

    @ParameterizedTest
    @ValueSource(
            strings = {"!stop", "/stop", "//stop", " !STOP ", "!Stop\n", "!stop\u00a0", "\u00a0!stop", "\u202f!stop"})
    void aCommandIsRecognisedHoweverItIsTyped(String text) {
        assertThat(table.parse(text)).contains(new CommandTable.Call(STOP, ""));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "!important note",
                "/etc/hosts is wrong",
                "stop",
                "!stopwatch",
                "/stop/file.txt",
                "please !stop",
                "!",
                ""
            })
    void anythingElseIsAPrompt(String text) {
        assertThat(table.parse(text)).isEmpty();
    }

    @Test
    void whatFollowsTheWordIsItsArguments() {
        assertThat(table.parse("!stop  Deux\nlignes")).contains(new CommandTable.Call(STOP, "Deux\nlignes"));
    }
}
