package ocbridge.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import ocbridge.e2e.chaos.Chaos;
import ocbridge.e2e.chaos.Ending;
import ocbridge.e2e.chaos.Options;
import ocbridge.e2e.chaos.Tally;
import ocbridge.e2e.server.OpenCodeRelease;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * A short {@code scripts/chaos}. It has servers of its own, since it kills them. CI has CrashTest, and the kills of
 * RestartIT and the two suites of faults.
 */
@Tag("slow")
class ChaosIT {
    private static final int PROMPTS = 36;

    @Test
    void everyPromptHasOneOutcomeWhateverIsKilled() {
        Tally tally = Chaos.run(new Options(OpenCodeRelease.V2, null, PROMPTS, 3, 1, false));

        assertThat(tally.isClean()).as("%s", tally).isTrue();
        assertThat(tally.count(Ending.ANSWERED)).as("%s", tally).isGreaterThan(PROMPTS / 3);
        assertThat(tally.requests()).as("%s", tally).isPositive();
    }
}
