package ocbridge.daemon;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import ocbridge.console.Vital;
import ocbridge.matrix.client.MatrixStatus;
import org.junit.jupiter.api.Test;

class VitalsTest {
    private final Instant synced = Instant.parse("2026-01-01T00:00:00Z");
    private final MatrixStatus syncing = new MatrixStatus(MatrixStatus.State.SYNCING, "", synced);

    @Test
    void aSyncThatHasStoppedWithNoErrorCountsAsDown() {
        assertThat(Vitals.of(syncing, synced.plusSeconds(30)).level()).isEqualTo(Vital.Level.UP);
        assertThat(Vitals.of(syncing, synced.plusSeconds(120)))
                .isEqualTo(new Vital("matrix", Vital.Level.DOWN, "no sync for 2 min"));
    }
}
