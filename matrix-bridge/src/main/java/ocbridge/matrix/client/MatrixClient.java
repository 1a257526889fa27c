package ocbridge.matrix.client;

import java.time.Duration;
import java.util.Optional;

/** Safe to call from several threads. Calls block for a bounded time, and fail with a {@link MatrixException}. */
public interface MatrixClient extends AutoCloseable {
    /** Returns at once. Logging in, cross-signing and syncing go on in the background, and outlast any outage. */
    void start(SyncListener listener);

    MatrixStatus status();

    void join(RoomId room);

    /** Decrypts and checks the sender's device. Never waits long for a key. */
    Reading read(RoomEvent event);

    /** Sends an {@code m.room.message}, encrypted if the room is. Never waits out a rate limit. */
    EventId send(RoomId room, String content, TransactionId transaction);

    /** Shows the bot as typing for that long; zero ends it. */
    void typing(RoomId room, Duration duration);

    Optional<String> roomName(RoomId room);

    @Override
    void close();
}
