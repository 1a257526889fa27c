package ocbridge.daemon;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import ocbridge.console.ComponentHealth;
import ocbridge.matrix.client.MatrixStatus;
import org.junit.jupiter.api.Test;

class LiveDaemonStatusTest {
    private final Instant synced = Instant.parse("2026-01-01T00:00:00Z");
    private final MatrixStatus syncing = new MatrixStatus(MatrixStatus.State.SYNCING, "", synced);

    @Test
    void aSyncThatHasStoppedWithNoErrorCountsAsDown() {
        assertThat(LiveDaemonStatus.of(syncing, synced.plusSeconds(30)).level()).isEqualTo(ComponentHealth.Level.UP);
        assertThat(LiveDaemonStatus.of(syncing, synced.plusSeconds(120)))
                .isEqualTo(new ComponentHealth("matrix", ComponentHealth.Level.DOWN, "no sync for 2 min"));
    }
}
