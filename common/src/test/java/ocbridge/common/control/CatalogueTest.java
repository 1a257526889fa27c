package ocbridge.common.control;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import ocbridge.common.opencode.Workbench;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CatalogueTest {
    private final Workbench.Routine routine = new Workbench.Routine("greet", false, List.of("general"));

    @ParameterizedTest
    @ValueSource(strings = {"!`touch f`", "! `touch f`", "!$'touch f$'", "ask @general", "ask @gen\"eral\""})
    void argumentsThatCouldReachTheShellAreFound(String arguments) {
        assertThat(Catalogue.runsUnasked(routine, arguments)).isTrue();
    }

    @Test
    void ordinaryArgumentsPass() {
        assertThat(Catalogue.runsUnasked(routine, "l'été, pour 5 $ ! voir @README.md"))
                .isFalse();
    }
}
