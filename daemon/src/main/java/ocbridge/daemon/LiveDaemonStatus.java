package ocbridge.daemon;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import ocbridge.common.agent.opencode.client.EventStream;
import ocbridge.common.concurrent.Scheduler;
import ocbridge.common.text.Texts;
import ocbridge.console.ComponentHealth;
import ocbridge.console.DaemonStatus;
import ocbridge.matrix.bridge.MatrixBridge;
import ocbridge.matrix.client.MatrixStatus;
import org.jspecify.annotations.Nullable;

/**
 * Reports the health of Matrix and of {@code opencode}'s event stream to the console.
 *
 * @param bridge null if Matrix is off
 */
record LiveDaemonStatus(
        boolean usesEvents,
        Supplier<Optional<EventStream>> openStream,
        @Nullable MatrixBridge bridge,
        Scheduler clock) implements DaemonStatus {
    /** A healthy sync returns every 20 s, and a stalled one is given up after 30 s. */
    private static final Duration SYNC_OVERDUE = Duration.ofSeconds(60);

    @Override
    public ComponentHealth events() {
        if (!usesEvents) {
            return new ComponentHealth("events", ComponentHealth.Level.OFF, "polling only", "interrogation seule");
        }
        Optional<EventStream> stream = openStream.get();
        if (stream.isEmpty()) {
            return new ComponentHealth(
                    "events", ComponentHealth.Level.OFF, "starts with OpenCode", "démarre avec OpenCode");
        }
        return stream.get().isConnected()
                ? new ComponentHealth("events", ComponentHealth.Level.UP, "connected", "connecté")
                : new ComponentHealth("events", ComponentHealth.Level.DOWN, "reconnecting", "reconnexion");
    }

    @Override
    public ComponentHealth matrix() {
        return bridge == null
                ? new ComponentHealth("matrix", ComponentHealth.Level.OFF, "off", "désactivé")
                : of(bridge.status(), clock.now());
    }

    static ComponentHealth of(MatrixStatus status, Instant now) {
        Instant last = status.lastSync();
        String cause = status.detail();
        if (status.state() == MatrixStatus.State.STOPPED) {
            return matrixDown("Stopped. " + cause, "Arrêtée jusqu’au redémarrage. Cause : " + cause);
        }
        if (status.state() == MatrixStatus.State.RETRYING) {
            return matrixDown(
                    "Not connected, and still trying: %s.".formatted(cause),
                    "Hors ligne, nouvel essai en cours : %s."
                            .formatted(cause.replace(MatrixStatus.NO_ANSWER, "MATRIX_HOMESERVER_URL ne répond pas")));
        }
        if (last == null) {
            return matrixDown("connecting", "connexion en cours");
        }
        Duration silence = Duration.between(last, now);
        String length = Texts.duration(silence);
        return silence.compareTo(SYNC_OVERDUE) > 0
                ? matrixDown("no sync for " + length, "aucune synchronisation depuis " + length)
                : new ComponentHealth("matrix", ComponentHealth.Level.UP, "syncing", "synchronisé");
    }

    private static ComponentHealth matrixDown(String english, String french) {
        return new ComponentHealth("matrix", ComponentHealth.Level.DOWN, english, french);
    }

    @Override
    public int outboxDepth() {
        return bridge == null ? 0 : bridge.outboxDepth();
    }

    @Override
    public List<String> mutedRooms() {
        return bridge == null ? List.of() : bridge.mutedRooms();
    }
}
