package ocbridge.matrix.client;

/** A room's power levels forbid the bot to send messages: it has {@code level}, and they take {@code needed}. */
public record Mute(long level, long needed) {}
