package ocbridge.matrix.client;

import java.io.ByteArrayInputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Safe to call from several threads. Calls block for a bounded time, and fail with a {@link MatrixException}. */
public interface MatrixClient extends AutoCloseable {
    /** Returns at once. Logging in, cross-signing and syncing go on in the background, and outlast any outage. */
    void start(SyncListener listener);

    MatrixStatus status();

    /** For a room that the bot is invited to. */
    void join(RoomId room);

    /** With no invitation, the bot's homeserver needs to be told of a server that is in the room. */
    void joinVia(RoomId room, String server);

    /** Does nothing if the bot is not in the room. */
    void leave(RoomId room);

    /** Who has joined, the bot included. Cheap, and never older than the batch that the listener last got. */
    Set<UserId> members(RoomId room);

    /** The raw event, for {@link #read}. Empty if there is no such event, or the bot may not see it. */
    Optional<RoomEvent> event(RoomId room, EventId id);

    /** The events that claim to replace this one, raw and in no order. They may be invalid. */
    List<RoomEvent> edits(RoomEvent original);

    /** As of the last sync or refused send, or later. Empty too for a room that the bot has left, or that an upgrade has closed. */
    Optional<Mute> mute(RoomId room);

    /**
     * The attachment that a message's {@code url} or encrypted {@code file} names, from the bot's own homeserver.
     *
     * @return empty if it is longer than {@code maxBytes}
     * @throws MatrixException.Refused if it is missing or corrupt
     */
    Optional<byte[]> download(String contentJson, int maxBytes);

    /**
     * Streams the attachment, decrypted. What was written is whole and verified only if this returns true.
     *
     * @return false if it is longer than {@code maxBytes}
     * @throws java.io.UncheckedIOException if the target cannot be written
     */
    boolean download(String contentJson, int maxBytes, Duration limit, OutputStream target);

    /** Encrypts if the room is. Returns a JSON object with {@code url} or {@code file}, to merge into a content. */
    String upload(RoomId room, UploadSource data, long size, String mimeType);

    default String upload(RoomId room, byte[] data, String mimeType) {
        return upload(room, () -> new ByteArrayInputStream(data), data.length, mimeType);
    }

    /** Decrypts and checks the sender's device. Never waits long for a key. */
    Reading read(RoomEvent event);

    /** Sends an {@code m.room.message}, encrypted if the room is. Never waits out a rate limit. */
    EventId send(RoomId room, String content, TransactionId transaction);

    /** Shows the bot as typing for that long; zero ends it. */
    void typing(RoomId room, Duration duration);

    Optional<String> roomName(RoomId room);

    /** The bot's own, in that room. As cheap as {@link #members}. */
    Optional<String> displayName(RoomId room);

    boolean isEncrypted(RoomId room);

    /** Sends an {@code m.reaction}. As other clients' are, it is never encrypted. */
    EventId react(RoomId room, String content, TransactionId transaction);

    @Override
    void close();
}
