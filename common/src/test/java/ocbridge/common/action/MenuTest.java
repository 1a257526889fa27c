package ocbridge.common.action;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class MenuTest {
    private final Menu<String> menu = new Menu<>(List.of("a/mini", "a/mini-2", "b/Été"), name -> name);

    @Test
    void aNumberPicksOnlyWithinTheList() {
        assertThat(menu.matching("3")).containsExactly("b/Été");
        assertThat(menu.matching("0")).isEmpty();
        assertThat(menu.matching("4")).isEmpty();
    }

    @Test
    void aWholeNameBeatsAPartAndAPartMayBeAmbiguous() {
        assertThat(menu.matching("a/mini")).containsExactly("a/mini");
        assertThat(menu.matching("mini")).containsExactly("a/mini");
        assertThat(menu.matching("min")).containsExactly("a/mini", "a/mini-2");
    }

    @Test
    void caseAndNoBreakSpacesDoNotMatter() {
        assertThat(menu.matching("été\u00a0")).containsExactly("b/Été");
    }
}
