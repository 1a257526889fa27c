package ocbridge.matrix.inbox;

import java.time.Instant;
import java.util.List;
import java.util.function.BooleanSupplier;
import ocbridge.common.actor.Actor;
import ocbridge.matrix.client.RoomEvent;

/** A stored event that is being handled. */
public final class InboxEntry {
    private final Inbox inbox;
    private final long row;
    private final RoomEvent event;
    private final boolean backlog;
    private final Instant at;
    /** The event may be reopened afterwards, and that is for a new entry to handle. */
    private boolean committed;

    InboxEntry(Inbox inbox, long row, RoomEvent event, boolean backlog, Instant at) {
        this.inbox = inbox;
        this.row = row;
        this.event = event;
        this.backlog = backlog;
        this.at = at;
    }

    /** Its position in the inbox, which within a room is its position in the timeline. */
    public long row() {
        return row;
    }

    public RoomEvent event() {
        return event;
    }

    /** Whether it had to wait for the bot, so that its sender could not know that the room was busy. */
    public boolean backlog() {
        return backlog;
    }

    public Instant at() {
        return at;
    }

    public Actor sender() {
        return inbox.actorOf(event.sender());
    }

    /** Runs the effect in the transaction that marks the event as handled, so at most once. It must not call the network. */
    public void commit(Runnable effect) {
        if (!committed) {
            inbox.handle(event, effect);
            committed = true;
        }
    }

    /** Like {@link #commit}, for an effect that returns false if it did nothing. The event then stays unhandled. */
    public boolean commitIf(BooleanSupplier effect) {
        whileUnhandled(() -> {
            if (effect.getAsBoolean()) {
                commit(() -> {});
            }
        });
        return committed;
    }

    /** Runs the effect in a transaction, unless the event is already handled: it could then affect later events. */
    public void whileUnhandled(Runnable effect) {
        inbox.whileUnhandled(event, effect);
    }

    /** The room's unhandled events that came before this one. */
    public List<InboxEntry> earlier() {
        return inbox.pending(event.room()).stream()
                .filter(other -> other.row < row)
                .toList();
    }

    /** Drops the events that this one overtook while they waited for their keys, and returns how many. */
    public int dropOvertaken() {
        return inbox.dropBefore(event);
    }
}
