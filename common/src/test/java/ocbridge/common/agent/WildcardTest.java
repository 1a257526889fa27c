package ocbridge.common.agent;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WildcardTest {
    @ParameterizedTest
    @CsvSource({
        "*,'',true",
        "git *,git,true",
        "git *,git push,true",
        "git *,gitk,false",
        "l?,ls,true",
        "l?,l,false",
        "*.env,a/.env,true",
        "*.env,aenv,false",
        "*.env,.env.local,false",
        "a*b*c,abxbc,true",
        "[ab],a,false"
    })
    void matchesAsOpenCodeDoes(String pattern, String text, boolean expected) {
        assertThat(Wildcard.matches(pattern, text)).isEqualTo(expected);
    }

    @Test
    void aStarSpansLines() {
        assertThat(Wildcard.matches("rm *", "rm a\nb")).isTrue();
    }

    @Test
    void manyStarsOnALongTextStillGiveAnAnswer() {
        assertThat(Wildcard.matches("*a".repeat(30) + "b", "a".repeat(50_000))).isFalse();
    }
}
