package ocbridge.common.conversation;

import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import ocbridge.common.agent.MessageId;
import ocbridge.common.agent.Reply;
import ocbridge.common.agent.SessionId;
import ocbridge.common.storage.Database;

/** The columns of {@code conversation} that track the turns which we did not start, and how far those have been read. */
public record BackgroundJobStore(Database database, InstantSource clock) {
    /** A development server started in the background never ends. */
    private static final Duration MAX_WAIT = Duration.ofHours(24);

    /** Records a turn's end. While jobs are pending, a prompt's turn does not advance {@code read_up_to}: a job's answer may precede it.
     *
     * @param advances true for a turn that a search would not know again by its message's id
     */
    public void record(SessionId session, Reply reply, boolean advances) {
        database.update(
                """
                UPDATE conversation
                SET read_up_to = CASE WHEN awaited_until > ? AND NOT ? THEN read_up_to ELSE ? END,
                    awaited_jobs = GREATEST(0, awaited_jobs + ?),
                    awaited_until = CASE WHEN awaited_jobs + ? > 0 THEN CAST(? AS TIMESTAMP WITH TIME ZONE) END
                WHERE session_id = ?""",
                clock.instant(),
                advances,
                reply.lastMessage().value(),
                reply.backgroundJobs(),
                reply.backgroundJobs(),
                clock.instant().plus(MAX_WAIT),
                session.value());
    }

    /** From now on, its session is taken to be used from OpenCode's terminal too. */
    public void follow(ConversationId conversation) {
        database.update("UPDATE conversation SET followed = TRUE WHERE id = ? AND NOT followed", conversation.value());
    }

    public boolean isFollowed(ConversationId conversation) {
        return database.count("FROM conversation WHERE id = ? AND followed", conversation.value()) > 0;
    }

    public List<Conversation> followed() {
        return database.list(
                ConversationStore::read, "SELECT * FROM conversation WHERE kind IN ('ROOM', 'CONSOLE') AND followed");
    }

    public List<Conversation> awaiting() {
        return database.list(
                ConversationStore::read, "SELECT * FROM conversation WHERE awaited_until > ?", clock.instant());
    }

    public Optional<MessageId> readUpTo(SessionId session) {
        return database.find(
                row -> new MessageId(row.text("read_up_to")),
                "SELECT read_up_to FROM conversation WHERE session_id = ? AND read_up_to IS NOT NULL",
                session.value());
    }

    public void setReadUpTo(ConversationId conversation, MessageId mark) {
        database.update("UPDATE conversation SET read_up_to = ? WHERE id = ?", mark.value(), conversation.value());
    }
}
