package ocbridge.matrix.inbox;

import java.util.Optional;
import java.util.function.LongConsumer;
import ocbridge.common.failure.Failure;
import ocbridge.matrix.client.Reading;
import ocbridge.matrix.client.RoomEvent;
import ocbridge.matrix.client.RoomId;

public interface EventHandler {
    /** What is not wanted is not even stored. */
    boolean wants(RoomEvent event);

    /** For one of the bot's own events whose place in the timeline matters: takes the last inbox row before it. */
    Optional<LongConsumer> echoOf(RoomEvent event);

    void joined(RoomId room);

    /**
     * Works out what an event calls for. This part may call the network, and may run more than once.
     *
     * @param reading {@code KeyMissing} only once the key has been given up on
     * @return the effect, which runs in the one transaction that marks the event as handled
     */
    Runnable plan(Received received, Reading reading);

    /**
     * What cannot wait for the events before this one. The event is still handled in its turn.
     *
     * @return an effect that is safe to repeat, and runs in a transaction
     */
    Optional<Runnable> planEarly(Received received, Reading reading);

    /** The effect for an event whose handling went wrong. */
    Runnable failed(Received received, Failure failure);

    /** Runs in the transaction that stores the sync batch. */
    void left(RoomId room);

    /** Some of the room's events were never read. Runs in the transaction that stores the batch at that position. */
    void skipped(RoomId room, String position);

    /** Nothing from before this batch was read: it is the first ever, or since a restore. Runs in its transaction. */
    void startedAfresh();
}
