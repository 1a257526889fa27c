package ocbridge.matrix.command;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import ocbridge.common.phrase.Phrase;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CommandTableTest {
    private static final Command STOP = Command.transactional("stop", "", Phrase.HELP_STOP, call -> {});
    private final CommandTable table = new CommandTable(
            null,
            List.of(
                    STOP,
                    command("new", ""),
                    command("use", "n"),
                    command("undo", "[n] [force]"),
                    command("deny", "[n] [reason]"),
                    command("queue", "prompt"),
                    command("away", "ticket"),
                    command("run", "[name] [arguments]")));

    private static Command command(String word, String usage) {
        return Command.transactional(word, usage, Phrase.HELP_STOP, call -> {});
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "!stop",
                "/stop",
                "//stop",
                " !STOP ",
                "!Stop\n",
                "!stop\u00a0",
                "\u00a0!stop",
                "\u202f!stop",
                "! stop",
                "! Stop.",
                "!stop\u202f!",
                "!stop !!!",
                "!stop…",
                "/ stop",
                "！stop",
                "\u200e!stop"
            })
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
                "!important",
                "! new idea",
                "!new: the parser",
                "// run twice",
                "/usr",
                "/stop.sh",
                "!stpo the server",
                "!!! run the tests",
                "/stop/file.txt",
                "please !stop",
                "!",
                ""
            })
    void anythingElseIsAPrompt(String text) {
        assertThat(table.parse(text)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            !Aide ?                  | help  | ''
            ! Undo 2 force.          | undo  | 2 force
            !stop, please            | stop  | please
            !deny, too risky!        | deny  | too risky!
            !queue : et les tests ?  | queue | et les tests ?
            !queue ./run.sh fails... | queue | ./run.sh fails...
            !queue :) thanks         | queue | :) thanks
            !away Stop !             | away  | Stop
            !away stop the leak.     | away  | stop the leak.
            !run review.             | run   | review
            !run review it all.      | run   | review it all.
            """)
    void onlyTheUsersOwnWordsKeepTheirPunctuation(String text, String word, String arguments) {
        CommandTable.Call call = table.parse(text).orElseThrow();

        assertThat(call.command().word()).isEqualTo(word);
        assertThat(call.arguments()).isEqualTo(arguments);
    }

    @ParameterizedTest
    @ValueSource(strings = {"!stpo", "!sto", "!stopp", "! Stip.", "/stpo", "!!stop", "!dney 1", "!aid"})
    void aNearMissIsNeitherAPromptNorTheCommand(String text) {
        assertThat(table.parse(text).orElseThrow().command().word()).isEmpty();
    }

    @Test
    void whatFollowsTheWordIsItsArguments() {
        assertThat(table.parse("!stop  Deux\nlignes")).contains(new CommandTable.Call(STOP, "Deux\nlignes"));
    }
}
