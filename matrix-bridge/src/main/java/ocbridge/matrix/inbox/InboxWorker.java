package ocbridge.matrix.inbox;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.failure.Failure;
import ocbridge.common.schedule.Lanes;
import ocbridge.common.schedule.Scheduler;
import ocbridge.matrix.client.MatrixClient;
import ocbridge.matrix.client.MatrixException;
import ocbridge.matrix.client.MatrixStatus;
import ocbridge.matrix.client.Reading;
import ocbridge.matrix.client.RoomId;
import ocbridge.matrix.client.StubbornFailures;
import ocbridge.matrix.client.SyncBatch;
import ocbridge.matrix.client.SyncListener;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Works through the inbox, each room in its own lane. Decrypting happens here, since a key comes only by sync. */
public final class InboxWorker implements SyncListener {
    private static final Logger LOG = LoggerFactory.getLogger(InboxWorker.class);
    private static final Duration RETRY = Duration.ofSeconds(1);

    /** A key mostly comes within moments, so order is worth a short wait. After that a "!stop" must get through. */
    private static final Duration HOLD_THE_LINE = Duration.ofSeconds(10);

    private static final Duration WAIT_FOR_KEY = Duration.ofSeconds(45);

    private final Inbox inbox;
    private final MatrixClient client;
    private final Scheduler scheduler;
    private final EventHandler handler;
    private final Lanes<RoomId> lanes;
    private final StubbornFailures stubborn;
    private final EarlyEffects early;
    private final Set<RoomId> retrying = ConcurrentHashMap.newKeySet();

    public InboxWorker(Inbox inbox, MatrixClient client, Scheduler scheduler, EventHandler handler) {
        this.inbox = inbox;
        this.client = client;
        this.scheduler = scheduler;
        this.handler = handler;
        lanes = new Lanes<>(scheduler);
        early = new EarlyEffects(inbox, client, scheduler, handler);
        stubborn = new StubbornFailures(client, scheduler, Duration.ofMinutes(2));
    }

    public void start() {
        for (RoomId room : inbox.roomsWithWork()) {
            wake(room);
            early.lookSoon(room);
        }
    }

    @Override
    public Optional<String> position() {
        return inbox.position();
    }

    @Override
    public void store(SyncBatch batch) {
        inbox.store(batch, handler);
        start();
    }

    private void wake(RoomId room) {
        lanes.run(room, () -> {
            boolean finished = false;
            Duration retry = RETRY;
            try {
                finished = work(room);
            } catch (MatrixException.RateLimited e) {
                retry = e.retryAfter();
            } catch (MatrixException e) {
                retry = RETRY.multipliedBy(3);
                LOG.debug("Room {} waits for the homeserver: {}", room, e.getMessage());
            } finally {
                if (!finished && retrying.add(room)) {
                    scheduler.after(retry, () -> {
                        retrying.remove(room);
                        wake(room);
                    });
                }
            }
        });
    }

    /** Whether nothing is left for later. */
    private boolean work(RoomId room) {
        if (inbox.invites().contains(room)) {
            join(room);
        }
        boolean finished = true;
        for (List<Received> page = inbox.pending(room); finished && !page.isEmpty(); page = inbox.pending(room)) {
            for (Received received : page) {
                if (!handle(received)) {
                    if (!scheduler.hasPassed(HOLD_THE_LINE, received.at())) {
                        return false;
                    }
                    finished = false;
                }
            }
        }
        return finished;
    }

    private void join(RoomId room) {
        try {
            client.join(room);
            handler.joined(room);
            LOG.info("Joined room {}", room);
        } catch (MatrixException.Refused e) {
            LOG.warn("Cannot join room {}: {}", room, e.getMessage());
        } catch (MatrixException.Unavailable e) {
            if (!stubborn.hasFailedTooLong(room)) {
                throw e;
            }
            LOG.warn("Giving up on joining room {}: {}", room, e.getMessage());
        }
        stubborn.clear(room);
        inbox.forgetInvite(room);
    }

    /** False while the event waits for its key. */
    private boolean handle(Received received) {
        try {
            Reading reading = client.read(received.event());
            boolean keyMayCome = client.status().state() != MatrixStatus.State.SYNCING
                    || !scheduler.hasPassed(WAIT_FOR_KEY, received.at());
            if (reading instanceof Reading.KeyMissing && keyMayCome) {
                return false;
            }
            inbox.handle(received.event(), handler.plan(received, reading));
            stubborn.clear(received.event().room());
        } catch (MatrixException.Unavailable | MatrixException.RateLimited e) {
            if (!stubborn.hasFailedTooLong(received.event().room())) {
                throw e;
            }
            LOG.warn("Giving up on event {}: {}", received.event().id(), e.getMessage());
            inbox.handle(received.event(), handler.failed(received, new Failure(Failure.Kind.INTERNAL)));
        } catch (BridgeException e) {
            if (BridgeException.isWorthRetrying(e)) {
                throw e;
            }
            inbox.handle(received.event(), handler.failed(received, e.failure()));
        } catch (RuntimeException | VirtualMachineError | LinkageError e) {
            LOG.error("Event {} could not be handled", received.event().id(), e);
            inbox.handle(received.event(), handler.failed(received, new Failure(Failure.Kind.INTERNAL)));
        }
        return true;
    }
}
