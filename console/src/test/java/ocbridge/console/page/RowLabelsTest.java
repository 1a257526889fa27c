package ocbridge.console.page;

import static org.assertj.core.api.Assertions.assertThat;

import ocbridge.common.action.SessionTable;
import ocbridge.console.Words;
import org.junit.jupiter.api.Test;

class RowLabelsTest {
    @Test
    void onlyTheNameThatTheConsoleGaveIsTranslated() {
        assertThat(inFrench("console", "New conversation")).isEqualTo("Nouvelle conversation");
        assertThat(inFrench("console", "Fix the build")).isEqualTo("Fix the build");
        assertThat(inFrench("room", "New conversation")).isEqualTo("New conversation");
    }

    private static String inFrench(String kind, String name) {
        var row = new SessionTable.Entry(1, kind, "address", name, null, "idle", null, 0, 0, "", null, null);
        return new RowLabels(Words.FRENCH, row).name();
    }
}
