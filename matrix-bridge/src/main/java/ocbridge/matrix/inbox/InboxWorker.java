package ocbridge.matrix.inbox;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import ocbridge.common.concurrent.KeyedExecutor;
import ocbridge.common.concurrent.Scheduler;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.failure.Failure;
import ocbridge.matrix.client.MatrixClient;
import ocbridge.matrix.client.MatrixException;
import ocbridge.matrix.client.MatrixStatus;
import ocbridge.matrix.client.PersistentFailures;
import ocbridge.matrix.client.Reading;
import ocbridge.matrix.client.RoomId;
import ocbridge.matrix.client.SyncBatch;
import ocbridge.matrix.client.SyncListener;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Works through the inbox, in order within a room and with rooms in parallel. Decrypting happens here, since a key comes only by sync. */
public final class InboxWorker implements SyncListener {
    private static final Logger LOG = LoggerFactory.getLogger(InboxWorker.class);
    private static final Duration RETRY = Duration.ofSeconds(1);

    /** A key mostly comes within moments, so order is worth a short wait. After that a "!stop" must get through. */
    private static final Duration KEEP_ORDER_FOR = Duration.ofSeconds(10);

    private static final Duration WAIT_FOR_KEY = Duration.ofSeconds(45);

    private final Inbox inbox;
    private final MatrixClient client;
    private final Scheduler scheduler;
    private final EventHandler handler;
    private final KeyedExecutor<RoomId> executor;
    private final PersistentFailures failures;
    private final EarlyEffects early;
    private final Set<RoomId> retrying = ConcurrentHashMap.newKeySet();

    public InboxWorker(Inbox inbox, MatrixClient client, Scheduler scheduler, EventHandler handler) {
        this.inbox = inbox;
        this.client = client;
        this.scheduler = scheduler;
        this.handler = handler;
        executor = new KeyedExecutor<>(scheduler);
        early = new EarlyEffects(inbox, client, scheduler, handler);
        failures = new PersistentFailures(client, scheduler, Duration.ofMinutes(2));
    }

    public void start() {
        for (RoomId room : inbox.roomsWithWork()) {
            wake(room);
            early.schedule(room);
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
        executor.run(room, () -> {
            boolean finished = false;
            Duration retry = RETRY;
            try {
                finished = processRoom(room);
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
    private boolean processRoom(RoomId room) {
        if (inbox.invites().contains(room)) {
            join(room);
        }
        boolean finished = true;
        for (List<InboxEntry> page = inbox.pending(room); finished && !page.isEmpty(); page = inbox.pending(room)) {
            for (InboxEntry entry : page) {
                if (!handle(entry)) {
                    if (!scheduler.hasPassed(KEEP_ORDER_FOR, entry.at())) {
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
            if (!failures.hasFailedTooLong(room)) {
                throw e;
            }
            LOG.warn("Giving up on joining room {}: {}", room, e.getMessage());
        }
        failures.clear(room);
        inbox.forgetInvite(room);
    }

    /** False while the event waits for its key. */
    private boolean handle(InboxEntry entry) {
        try {
            Reading reading = client.read(entry.event());
            boolean keyMayCome = client.status().state() != MatrixStatus.State.SYNCING
                    || !scheduler.hasPassed(WAIT_FOR_KEY, entry.at());
            if (reading instanceof Reading.KeyMissing && keyMayCome) {
                return false;
            }
            handler.handle(entry, reading);
            entry.commit(() -> {});
            failures.clear(entry.event().room());
        } catch (MatrixException.Unavailable | MatrixException.RateLimited e) {
            if (!failures.hasFailedTooLong(entry.event().room())) {
                throw e;
            }
            LOG.warn("Giving up on event {}: {}", entry.event().id(), e.getMessage());
            entry.commit(() -> handler.failed(entry, new Failure(Failure.Kind.INTERNAL)));
        } catch (BridgeException e) {
            if (BridgeException.isWorthRetrying(e)) {
                throw e;
            }
            entry.commit(() -> handler.failed(entry, e.failure()));
        } catch (RuntimeException | VirtualMachineError | LinkageError e) {
            LOG.error("Event {} could not be handled", entry.event().id(), e);
            entry.commit(() -> handler.failed(entry, new Failure(Failure.Kind.INTERNAL)));
        }
        return true;
    }
}
