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
                .isEqualTo(new ComponentHealth(
                        "matrix",
                        ComponentHealth.Level.DOWN,
                        "no sync for 2 min",
                        "aucune synchronisation depuis 2 min"));
    }

    @Test
    void anOutageIsASentenceInBothLanguages() {
        ComponentHealth outage = LiveDaemonStatus.of(
                new MatrixStatus(MatrixStatus.State.RETRYING, MatrixStatus.NO_ANSWER, null), synced);

        assertThat(outage.detail()).isEqualTo("Not connected, and still trying: no answer from MATRIX_HOMESERVER_URL.");
        assertThat(outage.frenchDetail()).endsWith("MATRIX_HOMESERVER_URL ne répond pas.");
    }
}
