package ocbridge.matrix.inbox;

import java.time.Duration;
import ocbridge.common.concurrent.KeyedExecutor;
import ocbridge.common.concurrent.Scheduler;
import ocbridge.matrix.client.MatrixClient;
import ocbridge.matrix.client.MatrixException;
import ocbridge.matrix.client.RoomId;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Lets a "!stop" act while the room's queue is blocked by an earlier event, such as a command that the agent does not answer. */
final class EarlyEffects {
    private static final Logger LOG = LoggerFactory.getLogger(EarlyEffects.class);
    /** Nearly every event has been handled by then. */
    private static final Duration DELAY = Duration.ofMillis(500);

    private final Inbox inbox;
    private final MatrixClient client;
    private final Scheduler scheduler;
    private final EventHandler handler;
    private final KeyedExecutor<RoomId> executor;

    EarlyEffects(Inbox inbox, MatrixClient client, Scheduler scheduler, EventHandler handler) {
        this.inbox = inbox;
        this.client = client;
        this.scheduler = scheduler;
        this.handler = handler;
        executor = new KeyedExecutor<>(scheduler);
    }

    void schedule(RoomId room) {
        scheduler.after(
                DELAY,
                () -> executor.run(
                        room, () -> inbox.pending(room).stream().skip(1).forEach(this::apply)));
    }

    private void apply(InboxEntry entry) {
        try {
            handler.handleEarly(entry, client.read(entry.event()));
        } catch (MatrixException e) {
            LOG.debug("Event {} waits for its turn: {}", entry.event().id(), e.getMessage());
        }
    }
}
