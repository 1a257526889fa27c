package ocbridge.matrix.outbox;

import java.time.Duration;
import ocbridge.matrix.client.RoomId;
import org.jspecify.annotations.Nullable;

/** @param tag names a message that is said once at most, or that is looked up, withdrawn or edited later */
public record Draft(
        RoomId room,
        Outgoing.Role role,
        String content,
        @Nullable String tag,
        Duration delay) {
    public Draft tagged(String name) {
        return new Draft(room, role, content, name, delay);
    }

    /** Only progress can be delayed. */
    public Draft after(Duration wait) {
        return new Draft(room, role, content, tag, wait);
    }
}
