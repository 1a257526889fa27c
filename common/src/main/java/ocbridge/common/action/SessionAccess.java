package ocbridge.common.action;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import ocbridge.common.actor.Actor;
import ocbridge.common.agent.SessionListing;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.conversation.SessionNote;

/** Decides who may see and take up a session that no conversation holds. */
final class SessionAccess {
    /** How the address of a run begins if a room's message started it. */
    private static final String MATRIX_EVENT = "$";

    private final Actor actor;
    private final Conversation asking;
    private final List<Conversation> rooms;

    SessionAccess(Actor actor, Conversation asking, List<Conversation> rooms) {
        this.actor = actor;
        this.asking = asking;
        this.rooms = rooms;
    }

    boolean allows(SessionListing.Listed listed, Optional<SessionNote> note) {
        Conversation.Kind maker = note.map(SessionNote::kind).orElse(null);
        if (maker == null) {
            // Early releases kept no note, and a kill can come before one, but a session is titled after its room.
            List<String> namesakes = rooms.stream()
                    .filter(room -> (listed.title() + " · ").startsWith(room.name() + " · "))
                    .map(Conversation::address)
                    .toList();
            return !listed.toolless()
                    && (isAdmin() || namesakes.isEmpty() || namesakes.stream().allMatch(this::isThisRoom));
        }
        Set<String> audience = note.orElseThrow().audience();
        if (isAdmin() || audience.contains(actor.name())) {
            return true;
        }
        // Where nobody was noted, an away run was started at the desk, and a room's session is from an early release.
        return audience.isEmpty()
                && ((maker == Conversation.Kind.AWAY
                                && !note.orElseThrow().address().startsWith(MATRIX_EVENT))
                        || (maker == Conversation.Kind.ROOM
                                && isThisRoom(note.orElseThrow().address())));
    }

    private boolean isAdmin() {
        return actor.kind() == Actor.Kind.ADMIN;
    }

    /** A thread's address is its room's, a space, and more. */
    private boolean isThisRoom(String address) {
        return address.split(" ")[0].equals(asking.address().split(" ")[0]);
    }
}
