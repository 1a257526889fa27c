package ocbridge.common.phrase;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import ocbridge.common.action.Right;
import ocbridge.common.branch.BranchPhrase;
import ocbridge.common.budget.BudgetPhrase;
import ocbridge.common.failure.Failure;
import ocbridge.common.schedule.SchedulePhrase;
import ocbridge.common.turtle.TurtlePhrase;
import ocbridge.common.workspace.git.GitPhrase;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class PhraseTest {
    private static final Object[] VALUES = {"<first>", "<second>", "<third>", "<fourth>", "<fifth>", "<sixth>"};

    static Stream<Wording> wordings() {
        return Stream.<Wording[]>of(
                        Phrase.values(),
                        BranchPhrase.values(),
                        GitPhrase.values(),
                        TurtlePhrase.values(),
                        BudgetPhrase.values(),
                        SchedulePhrase.values(),
                        Right.values())
                .flatMap(Arrays::stream)
                .filter(wording -> !wording.toString()
                        .matches("SUMMARY_.*|DETAILS|AWAY_(STARTED|BAD_TICKET|SPENT|CHANGES|REFUSED)"));
    }

    @ParameterizedTest
    @MethodSource("wordings")
    void formatsInBothLanguagesWithTheSameValues(Wording phrase) {
        String english = phrase.in(Language.EN, VALUES);
        String french = phrase.in(Language.FR, VALUES);
        assertThat(List.of(english, french))
                .allSatisfy(text -> assertThat(text).isNotBlank().doesNotContain("%s"));
        assertThat(valuesIn(french)).isEqualTo(valuesIn(english));
    }

    @Test
    void speaksTheLanguageAskedFor() {
        assertThat(Phrase.RECEIVED.in(Language.EN)).isEqualTo("👀 Received");
        assertThat(Phrase.RECEIVED.in(Language.FR)).isEqualTo("👀 Reçu");
        assertThat(Phrase.SUMMARY_DONE.in(Language.EN, "4 s", 1240L, 0.5))
                .isEqualTo("✅ Done in 4 s · 1,240 tokens · $0.5000");
        assertThat(Phrase.SUMMARY_DONE.in(Language.FR, "4 s", 240L, 0.5))
                .isEqualTo("✅ Terminé en 4 s · 240 jetons · 0,5000 $");
    }

    @ParameterizedTest
    @EnumSource
    void everyFailureHasASentenceThatNeedsOnlyItsDetail(Failure.Kind kind) {
        for (Language language : Language.values()) {
            assertThat(Phrase.of(kind).in(language, "100%d")).isNotBlank();
        }
    }

    private static List<Object> valuesIn(String text) {
        return Arrays.stream(VALUES)
                .filter(value -> text.contains(value.toString()))
                .toList();
    }
}
