package ocbridge.matrix.outbox;

import java.util.List;
import java.util.Set;
import ocbridge.matrix.client.MatrixClient;
import ocbridge.matrix.client.MatrixException;
import ocbridge.matrix.client.RoomId;
import ocbridge.matrix.client.UserId;

/** Who can answer a request, and how. It calls the homeserver, so it is asked when a request is sent, not when it is stored. */
public record RequestAudience(MatrixClient client, Set<UserId> allowed, boolean trustsReactions) {
    /** Empty if the members cannot be listed, since the request matters more than its mentions. */
    List<String> userIds(RoomId room) {
        try {
            return client.members(room).stream()
                    .filter(allowed::contains)
                    .map(UserId::value)
                    .sorted()
                    .toList();
        } catch (MatrixException e) {
            return List.of();
        }
    }

    boolean canApproveByReaction(RoomId room) {
        return trustsReactions || !client.isEncrypted(room);
    }
}
