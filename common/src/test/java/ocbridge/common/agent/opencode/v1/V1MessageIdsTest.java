package ocbridge.common.agent.opencode.v1;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.time.Instant;
import ocbridge.common.agent.MessageId;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class V1MessageIdsTest {
    /** An id that 1.19.5 made, and when. */
    private static final String THEIRS = "msg_2b1902c3e001VnfS1UDk3q2lck";

    private static final Instant MADE = Instant.ofEpochMilli(1_798_275_345_470L);

    @Test
    void anIdSortsBetweenOpenCodesOwn() {
        assertThat(V1MessageIds.after(MADE).value())
                .matches("msg_[0-9a-f]{12}[0-9A-Za-z]{14}")
                .isGreaterThan(THEIRS);
        assertThat(V1MessageIds.after(MADE.minusMillis(1)).value()).isLessThan(THEIRS);
        assertThat(V1MessageIds.after(Instant.EPOCH).value()).isLessThan(THEIRS);
    }

    @Test
    void onlyAnIdInAnotherFormOrFromBeforeAWrapIsAheadOfTheClock() {
        assertThat(V1MessageIds.sortsAfter(THEIRS, MADE)).isFalse();
        assertThat(V1MessageIds.sortsAfter(V1MessageIds.after(MADE).value(), MADE))
                .isFalse();
        assertThat(V1MessageIds.sortsAfter("", MADE)).isFalse();
        assertThat(V1MessageIds.sortsAfter(MessageId.generate().value(), MADE)).isTrue();
        assertThat(V1MessageIds.sortsAfter(THEIRS, MADE.plus(Duration.ofDays(700))))
                .isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"1.15.12", "1.15.4", "1.3.2", "0.5.29", "1.14.48-beta"})
    void anOlderReleaseIsRefusedByName(String version) {
        assertThatThrownBy(new V1Version(version)::requireSupported)
                .hasMessageContainingAll("TOO_OLD", version, "1.15.13");
    }

    @ParameterizedTest
    @CsvSource({
        "1.15.13, true",
        "1.16.2, true",
        "1.18.14, true",
        "1.18.15, false",
        "1.100.0, false",
        "local, false",
        "0.0.0-dev-202612, false"
    })
    void aSupportedReleaseIsKnownToOrderByIdOrNot(String name, boolean byId) {
        V1Version version = new V1Version(name);
        version.requireSupported();
        assertThat(version.ordersMessagesById()).isEqualTo(byId);
    }
}
