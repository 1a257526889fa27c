package ocbridge.common.conversation;

import java.time.Instant;
import java.util.Locale;
import ocbridge.common.opencode.Session;
import org.jspecify.annotations.Nullable;

/**
 * @param address unique within its kind; only the transport knows what it means
 * @param owner for a turtle, the token that made it
 * @param label a name for people, such as the room's. Users write it
 * @param session null until the next prompt makes one
 */
public record Conversation(
        ConversationId id,
        Kind kind,
        String address,
        String owner,
        String label,
        @Nullable Session session,
        Choices choices,
        int turns,
        double cost,
        Instant lastUsed) {

    public enum Kind {
        ROOM,
        TURTLE,
        CONSOLE,
        AWAY;

        /** Whether "always" can be said of its requests. A turtle's are approved one by one. */
        public boolean takesGrants() {
            return this != TURTLE;
        }

        public String wireName() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public String name() {
        return label.isEmpty() ? address : label;
    }
}
