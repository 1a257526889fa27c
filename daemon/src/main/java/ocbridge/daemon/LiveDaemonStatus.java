package ocbridge.daemon;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import ocbridge.common.agent.opencode.client.EventStream;
import ocbridge.common.concurrent.Scheduler;
import ocbridge.common.text.Texts;
import ocbridge.console.ComponentHealth;
import ocbridge.console.DaemonStatus;
import ocbridge.matrix.bridge.MatrixBridge;
import ocbridge.matrix.client.MatrixStatus;
import org.jspecify.annotations.Nullable;

/** Reports the event stream's and Matrix's health to the console. Each is null if it is switched off. */
record LiveDaemonStatus(
        @Nullable EventStream stream, @Nullable MatrixBridge bridge, Scheduler clock) implements DaemonStatus {
    /** A healthy sync returns every 20 s, and a stalled one is given up after 30 s. */
    private static final Duration SYNC_OVERDUE = Duration.ofSeconds(60);

    @Override
    public ComponentHealth events() {
        if (stream == null) {
            return new ComponentHealth("events", ComponentHealth.Level.OFF, "polling only");
        }
        return stream.isConnected()
                ? new ComponentHealth("events", ComponentHealth.Level.UP, "connected")
                : new ComponentHealth("events", ComponentHealth.Level.DOWN, "reconnecting");
    }

    @Override
    public ComponentHealth matrix() {
        return bridge == null
                ? new ComponentHealth("matrix", ComponentHealth.Level.OFF, "off")
                : of(bridge.status(), clock.now());
    }

    static ComponentHealth of(MatrixStatus status, Instant now) {
        Instant last = status.lastSync();
        if (status.state() != MatrixStatus.State.SYNCING || last == null) {
            return new ComponentHealth(
                    "matrix", ComponentHealth.Level.DOWN, status.detail().isEmpty() ? "connecting" : status.detail());
        }
        Duration silence = Duration.between(last, now);
        return silence.compareTo(SYNC_OVERDUE) > 0
                ? new ComponentHealth("matrix", ComponentHealth.Level.DOWN, "no sync for " + Texts.duration(silence))
                : new ComponentHealth("matrix", ComponentHealth.Level.UP, "syncing");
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
