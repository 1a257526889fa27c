package ocbridge.matrix.inbox;

import java.time.Instant;
import ocbridge.matrix.client.RoomEvent;

/**
 * @param row its place in the inbox, which within a room is its place in the timeline
 * @param backlog whether it had to wait for the bot, so that its sender could not know that the room was busy
 */
public record Received(long row, RoomEvent event, boolean backlog, Instant at) {}
