package ocbridge.common.watch;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.List;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.conversation.ConversationId;
import ocbridge.common.conversation.Conversations;
import ocbridge.common.opencode.MessageId;
import ocbridge.common.opencode.OpenCode;
import ocbridge.common.opencode.Reply;
import ocbridge.common.opencode.Session;
import ocbridge.common.opencode.Unprompted;
import ocbridge.common.schedule.Scheduler;
import ocbridge.common.storage.Database;
import ocbridge.common.turn.Surfaces;
import ocbridge.common.turn.Turn;
import ocbridge.common.turn.TurnStore;

/**
 * On v2, a background job that ends starts a turn with no prompt. A conversation that has such jobs is polled until they
 * have all ended, so that its answers come with the event stream off too.
 */
final class FollowUps {
    /** A development server started in the background never ends. */
    private static final Duration LONGEST_WAIT = Duration.ofHours(24);

    private final Database database;
    private final Conversations conversations;
    private final TurnStore store;
    private final Surfaces surfaces;
    private final OpenCode openCode;
    private final Scheduler clock;

    FollowUps(Parts parts) {
        database = parts.database();
        conversations = parts.conversations();
        store = parts.store();
        surfaces = parts.surfaces();
        openCode = parts.openCode();
        clock = parts.scheduler();
    }

    /** While jobs are out, the mark stays behind a prompted turn: one of their answers may lie just before it. */
    void expect(Turn ended, Reply reply) {
        database.update(
                """
                UPDATE conversation
                SET read_up_to = CASE WHEN awaited_until > ? AND NOT ? THEN read_up_to ELSE ? END,
                    awaited_jobs = GREATEST(0, awaited_jobs + ?),
                    awaited_until = CASE WHEN awaited_jobs + ? > 0 THEN CAST(? AS TIMESTAMP WITH TIME ZONE) END
                WHERE session_id = ?""",
                clock.now(),
                ended.isUnprompted(),
                reply.lastMessage().value(),
                reply.backgroundJobs(),
                reply.backgroundJobs(),
                clock.now().plus(LONGEST_WAIT),
                requireNonNull(ended.session()).id().value());
    }

    List<Conversation> awaiting() {
        return database.list(Conversations::read, "SELECT * FROM conversation WHERE awaited_until > ?", clock.now());
    }

    /** Whether a turn was found, and is now watched like any other. */
    boolean look(Conversation conversation) {
        Session session = conversation.session();
        if (session == null
                || !surfaces.serves(conversation.kind())
                || !surfaces.of(conversation.kind()).takesNotices()) {
            return false;
        }
        return database.find(
                        row -> new MessageId(row.text("read_up_to")),
                        "SELECT read_up_to FROM conversation WHERE session_id = ? AND read_up_to IS NOT NULL",
                        session.id().value())
                .map(mark -> {
                    Unprompted result = openCode.findUnprompted(session, mark);
                    return (result.found() || !result.mark().equals(mark)) && take(conversation.id(), session, result);
                })
                .orElse(false);
    }

    private boolean take(ConversationId conversation, Session session, Unprompted result) {
        return database.transaction(db -> {
            boolean stillIdle = session.equals(conversations.get(conversation).session())
                    && store.unfinished(conversation).stream().noneMatch(turn -> turn.state() == Turn.State.SUBMITTED);
            if (!stillIdle) {
                return false;
            }
            db.update(
                    "UPDATE conversation SET read_up_to = ? WHERE id = ?",
                    result.mark().value(),
                    conversation.value());
            return result.found() && store.adopt(conversation, session, result.mark());
        });
    }
}
