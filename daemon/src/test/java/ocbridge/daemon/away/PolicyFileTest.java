package ocbridge.daemon.away;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import ocbridge.common.away.policy.AwayPolicy;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PolicyFileTest {
    @TempDir
    Path home;

    @TempDir
    Path workspace;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "COMMANDS=make,git log *\nPROTECTED=keys\n",
                "\uFEFFCOMMANDS=make , git  log *\r\nPROTECTED=keys\r\n",
                "export COMMANDS=\"make, git log *,\"\nPROTECTED_MINE = 'keys'",
                "COMMANDS_A=make\nCOMMANDS_B=git log *  # history\nPROTECTED=keys"
            })
    void readsAFileAsPeopleSaveIt(String text) throws IOException {
        assertThat(load(home, text))
                .isEqualTo(new AwayPolicy(List.of("make", "git log *"), List.of(), List.of("keys")));
    }

    @Test
    void namesWhatCouldLeaveAPathUnprotected() {
        assertThatThrownBy(() -> load(home, "PROTECT=keys")).hasMessageContaining("PROTECT in");
        assertThatThrownBy(() -> load(home, "PROTECTED=/srv/keys")).hasMessageContaining("from the workspace's top");
        assertThatThrownBy(() -> load(home, "PROTECTED=a, \"b\"")).hasMessageContaining("quote");
        assertThatThrownBy(() -> load(workspace, "")).hasMessageContaining("outside the workspace");
    }

    @Test
    void theDefaultIsWrittenForTheAdminToEdit() {
        Path file = home.resolve("away-policy.env");

        assertThat(new PolicyFile(file, true).loadFor(workspace).commands()).contains("git status *", "make test");
        assertThat(file).content().contains("PROTECTED=");
    }

    private AwayPolicy load(Path folder, String text) throws IOException {
        return new PolicyFile(Files.writeString(folder.resolve("policy"), text), false).loadFor(workspace);
    }
}
