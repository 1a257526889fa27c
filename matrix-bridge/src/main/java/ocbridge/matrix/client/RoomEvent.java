package ocbridge.matrix.client;

/**
 * A timeline event as it came, so possibly still encrypted.
 *
 * @param json the whole event, with {@code type}, {@code content} and, if it has one, {@code state_key}
 */
public record RoomEvent(RoomId room, EventId id, UserId sender, String json) {}
