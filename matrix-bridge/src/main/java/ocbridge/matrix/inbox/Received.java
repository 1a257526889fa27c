package ocbridge.matrix.inbox;

import java.time.Instant;
import ocbridge.matrix.client.RoomEvent;

/** @param backlog whether it had to wait for the bot, so that its sender could not know that the room was busy */
public record Received(RoomEvent event, boolean backlog, Instant at) {}
