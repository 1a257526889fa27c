package ocbridge.common.conversation;

import java.time.Instant;
import java.util.Locale;
import java.util.Optional;
import ocbridge.common.agent.BackendName;
import ocbridge.common.agent.Session;
import ocbridge.common.phrase.Language;
import org.jspecify.annotations.Nullable;

/**
 * @param address unique within its kind; only the transport knows what it means
 * @param owner for a turtle, the token that made it
 * @param label a name for people, such as the room's. Users write it
 * @param session null until the next prompt makes one
 * @param usedModel the one that gave the latest answer
 * @param worktree the folder of its branch. Empty if its users chose the shared checkout, and null if they chose nothing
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
        @Nullable String usedModel,
        Instant lastUsed,
        @Nullable String worktree) {

    public enum Kind {
        ROOM("salon"),
        TURTLE("tortue"),
        CONSOLE("console"),
        AWAY("autonome");

        private final String french;

        Kind(String french) {
            this.french = french;
        }

        /** Any player who opens a turtle can read its token. So a turtle gets no "always", no project file, and no command that skips approval. */
        public boolean isTrusted() {
            return switch (this) {
                case ROOM, CONSOLE, AWAY -> true;
                case TURTLE -> false;
            };
        }

        /** Whether people talk in it, and so choose its session, its backend and its branch. */
        public boolean isChat() {
            return this == ROOM || this == CONSOLE;
        }

        public String wireName() {
            return name().toLowerCase(Locale.ROOT);
        }

        public String in(Language language) {
            return language == Language.FR ? french : wireName();
        }
    }

    /** Where the next prompt goes. Empty until the conversation is placed. */
    public Optional<BackendName> backend() {
        return Optional.ofNullable(session == null ? choices.backend() : session.backend());
    }

    public Optional<String> branchFolder() {
        return Optional.ofNullable(worktree).filter(folder -> !folder.isEmpty());
    }

    public String name() {
        return label.isEmpty() ? address : label;
    }
}
