package ocbridge.matrix.room;

import java.util.Set;
import java.util.stream.Collectors;
import ocbridge.matrix.client.MatrixClient;
import ocbridge.matrix.client.MatrixException;
import ocbridge.matrix.client.MatrixStatus;
import ocbridge.matrix.client.RoomId;
import ocbridge.matrix.client.UserId;

/** The allowed users who are in a room. */
public record RoomReaders(MatrixClient client, Set<UserId> allowed) {
    /** Nobody while the homeserver is down, since a prompt does not wait for it. */
    Set<String> of(RoomId room) {
        try {
            return client.status().state() == MatrixStatus.State.SYNCING
                    ? client.members(room).stream()
                            .filter(allowed::contains)
                            .map(UserId::value)
                            .collect(Collectors.toSet())
                    : Set.of();
        } catch (MatrixException e) {
            return Set.of();
        }
    }
}
