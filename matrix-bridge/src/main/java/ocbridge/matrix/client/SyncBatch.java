package ocbridge.matrix.client;

import java.util.List;

/**
 * What one sync brought. A crash may bring the same events again.
 *
 * @param position where the next batch starts
 * @param backlog whether the events were sent while the bot was away: this is the first batch since the start, or since
 *     a sync failed
 * @param events oldest first within a room, gaps filled, with nothing from before the bot's latest join. The bot's
 *     own are among them; a sync, though not a filled gap, is sure to give their {@code unsigned.transaction_id}
 * @param left rooms that the bot is no longer in
 * @param skipped rooms with a gap that was too long to fill, or could not be read
 */
public record SyncBatch(
        String position,
        boolean backlog,
        List<Invite> invites,
        List<RoomEvent> events,
        List<RoomId> left,
        List<RoomId> skipped) {
    public record Invite(RoomId room, UserId inviter) {}
}
