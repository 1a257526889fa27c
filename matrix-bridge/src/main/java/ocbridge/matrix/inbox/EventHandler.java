package ocbridge.matrix.inbox;

import java.util.Optional;
import java.util.function.LongConsumer;
import ocbridge.common.failure.Failure;
import ocbridge.matrix.client.Reading;
import ocbridge.matrix.client.RoomEvent;
import ocbridge.matrix.client.RoomId;

public interface EventHandler {
    /** An event that is not wanted is never stored. */
    boolean wants(RoomEvent event);

    /** For one of the bot's own events whose order matters: a callback that records the last inbox row before it. */
    Optional<LongConsumer> echoOf(RoomEvent event);

    void joined(RoomId room);

    /**
     * May call the network, and is called again if that fails or the daemon dies. So whatever must happen once goes through
     * {@link InboxEntry#commit}. An event for which nothing is committed counts as handled all the same.
     *
     * @param reading {@code KeyMissing} only once the key has been given up on
     */
    void handle(InboxEntry entry, Reading reading);

    /** Does what cannot wait for the events before this one. The event is still handled in its turn. */
    void handleEarly(InboxEntry entry, Reading reading);

    /** For an event whose handling went wrong. Runs in the transaction that marks it as handled. */
    void failed(InboxEntry entry, Failure failure);

    /** Runs in the transaction that stores the sync batch. */
    void left(RoomId room);

    /** Some of the room's events were never read. Runs in the transaction that stores the batch at that position. */
    void skipped(RoomId room, String position);

    /** Nothing from before this batch was read: it is the first ever, or since a restore. Runs in its transaction. */
    void historySkipped();
}
