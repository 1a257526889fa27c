package ocbridge.common.storage;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.failure.Failure;
import org.h2.mvstore.MVStoreException;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.JdbiException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One connection, used by one transaction at a time. Transactions are short and never call the network, so taking turns
 * costs little and leaves no isolation anomaly to reason about. A transaction begun inside another joins it: that is
 * how a turn ends and its answer enters the outbox in one commit.
 */
public final class Database implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Database.class);

    private static final Duration RECONNECT_PAUSE = Duration.ofMillis(200);

    private final ReentrantLock lock = new ReentrantLock(true);
    private final List<Runnable> afterCommit = new ArrayList<>();
    private final List<Runnable> writeListeners = new CopyOnWriteArrayList<>();
    private final AtomicLong writes = new AtomicLong();
    private final StorageEngine engine;
    private @Nullable Handle handle;
    private boolean hasWritten;
    private boolean closed;
    private volatile boolean failing;
    private volatile boolean closing;

    /** Opens an H2 database whose schema is in place; {@link DatabaseFile} sees to that. */
    public Database(Jdbi jdbi) {
        this(new H2Engine(jdbi, null));
    }

    public Database(StorageEngine engine) {
        this.engine = engine;
    }

    /** @throws BridgeException {@code STORAGE} if the database cannot be written; nothing was changed */
    public <T> T transaction(Function<Database, T> work) {
        if (lock.isHeldByCurrentThread()) {
            return work.apply(this);
        }
        T result;
        List<Runnable> due;
        lock.lock();
        try {
            // Before the work, so that a failure here is never taken for that of a commit which was stored.
            engine.beforeTransaction(handle());
            result = commit(work);
            if (hasWritten) {
                writes.incrementAndGet();
                afterCommit.addAll(writeListeners);
            }
            due = List.copyOf(afterCommit);
        } catch (JdbiException | MVStoreException e) {
            throw translate(e);
        } finally {
            afterCommit.clear();
            hasWritten = false;
            lock.unlock();
        }
        due.forEach(Runnable::run);
        return result;
    }

    private <T> T commit(Function<Database, T> work) {
        List<T> result = new ArrayList<>();
        try {
            handle().useTransaction(transaction -> {
                T value = work.apply(this);
                if (hasWritten) {
                    engine.beforeCommit(transaction);
                }
                result.add(value);
            });
        } catch (JdbiException e) {
            if (!(hasWritten
                    && !result.isEmpty()
                    && engine.mayLoseAnswer()
                    && engine.isOutage(e)
                    && findLastCommit())) {
                throw e;
            }
        }
        if (hasWritten) {
            engine.afterCommit();
        }
        return result.get(0);
    }

    /** Nothing else may go on meanwhile, since it could depend on that commit. */
    private boolean findLastCommit() {

        while (true) {
            disconnect();
            try {
                return engine.hasLastCommit(handle());
            } catch (JdbiException e) {
                failing = true;
                if (closing) {
                    throw e;
                }
                LockSupport.parkNanos(RECONNECT_PAUSE.toNanos());
            }
        }
    }

    private @Nullable Object[] storable(@Nullable Object[] arguments) {
        return Arrays.stream(arguments).map(engine::storable).toArray();
    }

    public void atomically(Runnable work) {
        transaction(unused -> {
            work.run();
            return true;
        });
    }

    /** Runs once the surrounding transaction is stored, and not at all if it is rolled back. */
    public void afterCommit(Runnable action) {
        atomically(() -> afterCommit.add(action));
    }

    /** The listener runs after each commit that changed something, and when writing begins to fail, on the writer's thread. It must not block. */
    public void onWrite(Runnable listener) {
        writeListeners.add(listener);
    }

    /** How many commits have changed something. What was read at one count holds until the next. */
    public long writes() {
        return writes.get();
    }

    /** Returns the number of rows changed. */
    public int update(String sql, @Nullable Object... arguments) {
        return transaction(unused -> {
            int changed = handle().execute(sql, storable(arguments));
            if (changed > 0) {
                noteWrite();
            }
            return changed;
        });
    }

    /** Returns the new row's {@code id}. */
    public long insert(String sql, @Nullable Object... arguments) {
        return transaction(unused -> {
            noteWrite();
            try (var insert = handle().createUpdate(sql)) {
                for (int i = 0; i < arguments.length; i++) {
                    insert.bind(i, engine.storable(arguments[i]));
                }
                return insert.executeAndReturnGeneratedKeys("id")
                        .mapTo(long.class)
                        .one();
            }
        });
    }

    public <T> List<T> list(Function<Row, T> mapper, String sql, @Nullable Object... arguments) {
        return transaction(unused -> {
            try (var query = handle().select(sql, storable(arguments))) {
                return query.map(view -> mapper.apply(new Row(view))).list();
            }
        });
    }

    public <T> Optional<T> find(Function<Row, T> mapper, String sql, @Nullable Object... arguments) {
        return list(mapper, sql, arguments).stream().findFirst();
    }

    /** @param from the query from its {@code FROM} clause on */
    public int count(String from, @Nullable Object... arguments) {
        return list(row -> row.integer("n"), "SELECT COUNT(*) AS n " + from, arguments)
                .get(0);
    }

    /** A commit survives a kill by itself. After this it survives a power cut too. Call it outside any transaction. */
    public void flush() {
        atomically(() -> engine.flush(handle()));
    }

    /** False from a failed write until the next one that works. */
    public boolean isWritable() {
        return !failing;
    }

    private Handle handle() {
        if (closed) {
            throw new BridgeException(Failure.Kind.STORAGE, "the daemon is stopping");
        }
        if (handle == null) {
            handle = engine.connect();
        }
        return handle;
    }

    /** Dropping the connection makes the next transaction open another. */
    private RuntimeException translate(RuntimeException e) {
        if (!engine.isOutage(e)) {
            return e;
        }
        if (!failing) {
            failing = true;
            LOG.error("{} Work is paused, and goes on by itself once writing works.", engine.explainOutage());
            LOG.debug("The failed write", e);
            writeListeners.forEach(Runnable::run);
        }
        disconnect();
        return new BridgeException(new Failure(Failure.Kind.STORAGE), e);
    }

    private void noteWrite() {
        hasWritten = true;
        if (failing) {
            afterCommit.add(this::recovered);
        }
    }

    private void recovered() {
        if (failing) {
            failing = false;
            LOG.info("The database can be written again");
        }
    }

    private void disconnect() {
        try {
            if (handle != null) {
                handle.close();
            }
        } catch (JdbiException e) {
            LOG.debug("Closing the database", e);
        } finally {
            handle = null;
        }
    }

    @Override
    public void close() {
        closing = true;
        lock.lock();
        try {
            if (handle != null && !engine.isFlushed()) {
                flush();
            }
        } catch (BridgeException e) {
            LOG.debug("Syncing the database before it closes", e);
        } finally {
            closed = true;
            disconnect();
            lock.unlock();
        }
    }
}
