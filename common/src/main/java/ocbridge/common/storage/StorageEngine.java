package ocbridge.common.storage;

import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** What differs between H2 and PostgreSQL. The {@link Database}'s lock guards every call. */
public interface StorageEngine {
    /** Called at first, and again after each outage. */
    Handle connect();

    default void beforeTransaction(Handle connection) {}

    /** Only for a transaction that has written, as is the next. */
    void beforeCommit(Handle transaction);

    void afterCommit();

    /** Whether a commit that met an outage may be stored all the same. {@link #hasLastCommit} then tells. */
    default boolean mayLoseAnswer() {
        return false;
    }

    /** @param connection one that was made since the outage */
    default boolean hasLastCommit(Handle connection) {
        return false;
    }

    /** Makes all commits outlast a power cut. */
    default void flush(Handle connection) {}

    default boolean isFlushed() {
        return true;
    }

    /** Whether the same work may succeed later, on a new connection. */
    boolean isOutage(Throwable failure);

    /** A sentence for the log. */
    String explainOutage();

    default @Nullable Object storable(@Nullable Object argument) {
        return argument;
    }
}
