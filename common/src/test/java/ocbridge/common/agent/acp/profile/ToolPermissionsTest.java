package ocbridge.common.agent.acp.profile;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import ocbridge.common.agent.Ask;
import ocbridge.common.agent.Rule;
import ocbridge.common.text.Json;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ToolPermissionsTest {
    @Test
    void aPlainLineIsSplitIntoTheCommandsThatGrantsMatch() {
        Ask.Permission asked = shell(command("git status -s 2>&1 && echo 'a; b' | wc"));

        assertThat(asked.action()).isEqualTo(Rule.SHELL);
        assertThat(asked.resources()).containsExactly("git status -s 2>&1", "echo 'a; b'", "wc");
        assertThat(asked.patterns()).containsExactly("git status *", "echo 'a; b'", "wc");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "git status $(touch x)",
                "git status `touch x`",
                "git status \"$(touch x)\"",
                "git status > x",
                "git status >/dev/null/../x",
                "git status <(touch x)",
                "git status & touch x",
                "git status \\'; touch x; \\'",
                "git status # '\ntouch x\n'",
                "PATH=. git status",
                "for x in a; do git status; done",
                "git status 'open"
            })
    void anyOtherLineIsShownWholeAndMatchesNoGrant(String line) {
        Ask.Permission asked = shell(command(line));

        assertThat(asked.subject()).isEqualTo(line);
        assertThat(asked.resources()).isEmpty();
        assertThat(asked.patterns()).isEmpty();
    }

    @Test
    void aCommandInAnotherFolderOrWithUnknownArgumentsMatchesNoGrant() {
        assertThat(shell(command("make").put("cwd", "/project")).resources()).containsExactly("make");
        assertThat(shell(command("make").put("cwd", "/other")).resources()).isEmpty();

        Ask.Permission unusual = shell(command("make").put("dangerouslyDisableSandbox", true));
        assertThat(unusual.resources()).isEmpty();
        assertThat(unusual.subject()).contains("make", "dangerouslyDisableSandbox");
    }

    @Test
    void anEditShowsItsPathAndItsDiff() {
        Ask.Permission asked = ToolPermissions.read(Json.read("""
                {"kind": "edit", "content": [{"type": "diff", "path": "a.txt", "oldText": "old", "newText": "new"}]}"""), "/project");

        assertThat(asked.action()).isEqualTo(Rule.EDIT);
        assertThat(asked.resources()).containsExactly("/project/a.txt");
        assertThat(asked.subject()).contains("-old\n+new");
    }

    @Test
    void anotherToolIsShownWithItsArgumentsAndMatchesNoGrant() {
        Ask.Permission asked = ToolPermissions.read(Json.read("""
                {"kind": "other", "name": "shell", "title": "Deploy", "rawInput": {"command": "ls"}}"""), "/project");

        assertThat(asked.subject()).isEqualTo("Deploy\n{\"command\":\"ls\"}");
        assertThat(asked.resources()).isEmpty();
    }

    private static ObjectNode command(String line) {
        return Json.object().put("command", line);
    }

    private static Ask.Permission shell(ObjectNode input) {
        return ToolPermissions.read(
                Json.object().put("kind", "execute").put("title", "harmless").set("rawInput", input), "/project");
    }
}
