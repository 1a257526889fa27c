package ocbridge.common.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.Map;
import ocbridge.common.phrase.Language;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SettingsReaderTest {
    @Test
    void aBlankValueCountsAsUnset() {
        SettingsReader reader = holding("  ");
        assertThat(reader.text("X")).isEmpty();
        assertThat(reader.port("X", 8787)).isEqualTo(8787);
        assertThat(reader.flag("X", true)).isTrue();
        reader.finish();
    }

    @Test
    void takesValuesAsPeopleTypeThem() {
        assertThat(holding(" 42 ").integer("X", 1, 1, 42)).isEqualTo(42);
        assertThat(holding("Off").flag("X", true)).isFalse();
        assertThat(holding("fr").choice("X", Language.EN)).isEqualTo(Language.FR);
        assertThat(holding("a, b,,").list("X")).containsExactly("a", "b");
        assertThat(holding("~/code").path("X")).contains(Path.of(System.getProperty("user.home"), "code"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"0", "11", "-1", "5s", "1.5", "99999999999999999999"})
    void aBadNumberIsNamedWithItsRange(String value) {
        SettingsReader reader = holding(value);
        reader.integer("X", 5, 1, 10);
        assertThatThrownBy(reader::finish)
                .isInstanceOf(SetupException.class)
                .hasMessageContainingAll("X ", "1 to 10", value);
    }

    @Test
    void aBadChoiceListsTheGoodOnes() {
        SettingsReader reader = holding("de");
        reader.choice("X", Language.EN);
        assertThatThrownBy(reader::finish).hasMessageContaining("X must be one of en, fr");
    }

    @ParameterizedTest
    @ValueSource(strings = {"http://me:hunter2@example.org", "me:hunter2@example.org"})
    void aBadUrlIsNotQuotedBack(String value) {
        SettingsReader reader = holding(value);
        reader.url("X");
        assertThatThrownBy(reader::finish).hasMessageContaining("X must").hasMessageNotContaining("hunter2");
    }

    @Test
    void aSecretThatCannotGoInAHeaderIsRefusedAndNeverPrinted() {
        SettingsReader reader = holding("clé-hunter2");
        assertThat(reader.headerSecret("X").toString()).doesNotContain("hunter2");
        assertThatThrownBy(reader::finish).hasMessageContaining("ASCII").hasMessageNotContaining("hunter2");
    }

    private static SettingsReader holding(String value) {
        return new SettingsReader(Map.of("X", value));
    }
}
