package ocbridge.matrix.room;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import ocbridge.common.action.Conversations;
import ocbridge.common.action.Stopping;
import ocbridge.common.actor.Actor;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.schedule.Routine;
import ocbridge.common.schedule.Routines;
import ocbridge.common.storage.Database;
import ocbridge.matrix.client.MatrixClient;
import ocbridge.matrix.client.MatrixException;
import ocbridge.matrix.client.RoomEvent;
import ocbridge.matrix.client.RoomId;
import ocbridge.matrix.client.UserId;
import ocbridge.matrix.inbox.InboxEntry;
import ocbridge.matrix.messenger.Place;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Handles room upgrades and renames, and allowed users leaving. These events count even when a stranger sends them. */
public record RoomLifecycle(
        Database database,
        Conversations conversations,
        Stopping stopping,
        Routines routines,
        MatrixClient client,
        MatrixRoomStore records,
        Set<UserId> allowed) {
    private static final Logger LOG = LoggerFactory.getLogger(RoomLifecycle.class);

    boolean concerns(JsonNode event) {
        return isUpgrade(event) || isDeparture(event) || RoomLabels.isRename(event);
    }

    private static boolean isUpgrade(JsonNode event) {
        return event.path("type").asText().equals("m.room.tombstone")
                && "".equals(event.path("state_key").textValue())
                && event.at("/content/replacement_room").asText().matches("![!-~]{1,254}");
    }

    private boolean isDeparture(JsonNode event) {
        return event.path("type").asText().equals("m.room.member")
                && allowed.contains(new UserId(event.path("state_key").asText()))
                && Set.of("leave", "ban")
                        .contains(event.at("/content/membership").asText());
    }

    void handle(InboxEntry entry, JsonNode json) {
        RoomEvent event = entry.event();
        RoomId room = event.room();
        if (RoomLabels.isRename(json)) {
            entry.commit(() -> new RoomLabels(conversations).rename(room, json));
            return;
        }
        if (isDeparture(json)) {
            if (Collections.disjoint(client.members(room), allowed)) {
                LOG.info("Leaving room {}: no allowed user is in it any more", room);
                client.leave(room);
            }
            return;
        }
        RoomId successor = new RoomId(json.at("/content/replacement_room").asText());
        if (!allowed.contains(event.sender())) {
            // The bot waits for an allowed user's invitation. A room that it is in already could be any of its rooms,
            // and would be handed this one's session.
            if (!isIn(successor)) {
                entry.commit(() -> records.setSuccessor(room, successor));
            }
            return;
        }
        // Before the join: if the other server stays out of reach, a later invitation still brings the session over.
        records.setSuccessor(room, successor);
        if (tryToJoin(successor, event.sender())) {
            entry.commit(() -> inheritFromPredecessor(successor));
        }
    }

    private boolean isIn(RoomId room) {
        try {
            return !client.members(room).isEmpty();
        } catch (MatrixException.Refused e) {
            return false;
        }
    }

    /** A room's id does not say where it is, but whoever upgraded to it is in it. */
    private boolean tryToJoin(RoomId room, UserId upgrader) {
        try {
            client.joinVia(room, upgrader.server());
            return true;
        } catch (MatrixException.Refused e) {
            LOG.info("Waiting for an invitation to the upgraded room {}", room);
            return false;
        }
    }

    /** Brings the session over from the room that this one replaces, unless it has one of its own by now. */
    void inheritFromPredecessor(RoomId room) {
        database.atomically(() -> records.predecessor(room).ifPresent(old -> {
            if (conversations.find(Conversation.Kind.ROOM, room.value()).isEmpty()) {
                conversations
                        .find(Conversation.Kind.ROOM, old.value())
                        .ifPresent(found -> conversations.move(found.id(), room.value()));
                records.setListensToAll(room, records.listensToAll(old));
            }
            records.forget(old);
        }));
    }

    /** Those that have a conversation, in a thread or not. */
    List<RoomId> knownRooms() {
        return conversations.all(Conversation.Kind.ROOM).stream()
                .map(conversation -> Place.of(conversation).room())
                .distinct()
                .toList();
    }

    /** Nobody could see the agent's work any more, or stop it. The sessions stay, for a later invitation. */
    void left(RoomId room) {
        routines.all().stream()
                .map(Routine::conversation)
                .distinct()
                .map(conversations::get)
                .filter(conversation -> conversation.kind() == Conversation.Kind.ROOM
                        && Place.of(conversation).room().equals(room))
                .forEach(conversation -> routines.pauseAll(conversation.id()));
        conversations.busy(Conversation.Kind.ROOM).stream()
                .filter(conversation -> Place.of(conversation).room().equals(room))
                .forEach(conversation -> stopping.stop(Actor.BRIDGE, conversation));
    }
}
