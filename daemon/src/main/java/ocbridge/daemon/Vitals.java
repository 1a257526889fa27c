package ocbridge.daemon;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import ocbridge.common.opencode.client.EventStream;
import ocbridge.common.schedule.Scheduler;
import ocbridge.common.text.Texts;
import ocbridge.console.Surroundings;
import ocbridge.console.Vital;
import ocbridge.matrix.MatrixBridge;
import ocbridge.matrix.client.MatrixStatus;
import org.jspecify.annotations.Nullable;

/** Tells the console about the parts that it may not depend on. Each is null if it is switched off. */
record Vitals(@Nullable EventStream stream, @Nullable MatrixBridge bridge, Scheduler clock, List<Path> secretFiles)
        implements Surroundings {
    /** A healthy sync returns every 20 s, and a stalled one is given up after 30 s. */
    private static final Duration SYNC_OVERDUE = Duration.ofSeconds(60);

    @Override
    public Vital events() {
        if (stream == null) {
            return new Vital("events", Vital.Level.OFF, "polling only");
        }
        return stream.isConnected()
                ? new Vital("events", Vital.Level.UP, "connected")
                : new Vital("events", Vital.Level.DOWN, "reconnecting");
    }

    @Override
    public Vital matrix() {
        return bridge == null ? new Vital("matrix", Vital.Level.OFF, "off") : of(bridge.status(), clock.now());
    }

    static Vital of(MatrixStatus status, Instant now) {
        Instant last = status.lastSync();
        if (status.state() != MatrixStatus.State.SYNCING || last == null) {
            return new Vital("matrix", Vital.Level.DOWN, status.detail().isEmpty() ? "connecting" : status.detail());
        }
        Duration silence = Duration.between(last, now);
        return silence.compareTo(SYNC_OVERDUE) > 0
                ? new Vital("matrix", Vital.Level.DOWN, "no sync for " + Texts.duration(silence))
                : new Vital("matrix", Vital.Level.UP, "syncing");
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
