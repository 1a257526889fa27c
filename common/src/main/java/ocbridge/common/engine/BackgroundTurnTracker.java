package ocbridge.common.engine;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import ocbridge.common.agent.Agent;
import ocbridge.common.agent.AgentEvent;
import ocbridge.common.agent.BackendName;
import ocbridge.common.agent.BackgroundTurns;
import ocbridge.common.agent.MessageId;
import ocbridge.common.agent.Session;
import ocbridge.common.agent.SessionId;
import ocbridge.common.agent.Unprompted;
import ocbridge.common.conversation.BackgroundJobStore;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.conversation.ConversationId;
import ocbridge.common.conversation.ConversationStore;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.storage.Database;
import ocbridge.common.turn.Transports;
import ocbridge.common.turn.Turn;
import ocbridge.common.turn.TurnLifecycle;
import ocbridge.common.turn.TurnStore;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Finds the turns that the daemon did not start. Events tell of those typed into the agent's terminal. A conversation that has
 * background jobs is also polled until they have all ended, so that their answers come with the event stream off too.
 */
public final class BackgroundTurnTracker {
    private static final Logger LOG = LoggerFactory.getLogger(BackgroundTurnTracker.class);

    /** The sessions that may have a turn which is not ours, and that have not been searched since. */
    private final Set<SessionId> unread = ConcurrentHashMap.newKeySet();

    private final Database database;
    private final ConversationStore conversations;
    private final BackgroundJobStore jobs;
    private final TurnStore turns;
    private final TurnLifecycle lifecycle;
    private final Transports transports;
    private final Agent agent;

    public BackgroundTurnTracker(
            Database database,
            ConversationStore conversations,
            BackgroundJobStore jobs,
            TurnStore turns,
            TurnLifecycle lifecycle,
            Transports transports,
            Agent agent) {
        this.database = database;
        this.conversations = conversations;
        this.jobs = jobs;
        this.turns = turns;
        this.lifecycle = lifecycle;
        this.transports = transports;
        this.agent = agent;
    }

    List<Conversation> awaiting() {
        return jobs.awaiting();
    }

    /** Has that backend's followed sessions searched again, and returns their conversations. */
    List<ConversationId> noteFollowed(BackendName backend) {
        List<Conversation> followed = jobs.followed().stream()
                .filter(conversation -> conversation.backend().equals(Optional.of(backend)))
                .toList();
        followed.forEach(conversation ->
                unread.add(requireNonNull(conversation.session()).id()));
        return followed.stream().map(Conversation::id).toList();
    }

    Optional<Conversation> holding(SessionId session) {
        return conversations.holding(session);
    }

    /** The conversation to search, unless the prompt is known or is in no chat's session. */
    Optional<ConversationId> notePrompt(AgentEvent.Prompted event) {
        Optional<Conversation> holder = event.message().isOurs() || turns.isKnown(event.message())
                ? Optional.empty()
                : holding(event.session())
                        .filter(conversation -> conversation.kind().isChat());
        holder.ifPresent(conversation -> unread.add(event.session()));
        return holder.map(Conversation::id);
    }

    /** Another turn may have been begun behind one that was not ours. */
    void noteEnd(Turn turn) {
        if (turn.isUnprompted()) {
            holding(requireNonNull(turn.session()).id())
                    .ifPresent(holder ->
                            unread.add(requireNonNull(holder.session()).id()));
        }
    }

    boolean adoptIfUnread(ConversationId id, BackendName backend) {
        return !unread.isEmpty()
                && conversations
                        .find(id)
                        .filter(conversation -> conversation.backend().equals(Optional.of(backend)))
                        .filter(conversation -> Optional.ofNullable(conversation.session())
                                .map(Session::id)
                                .filter(unread::contains)
                                .isPresent())
                        .map(this::tryToAdopt)
                        .orElse(false);
    }

    /** A turn begun at the desk goes first, since the end of ours would mark it as read. Returns whether there is one. */
    boolean adoptBefore(Turn queued) {
        Conversation conversation = conversations.get(queued.conversation());
        Session session = conversation.session();
        if (session == null || !(unread.contains(session.id()) || jobs.isFollowed(conversation.id()))) {
            return false;
        }
        // A second try, since this is the last chance. In an outage the prompt waits too, and both are tried again.
        return tryToAdopt(conversation) || (unread.contains(session.id()) && tryToAdopt(conversation));
    }

    /** After a failure, the session stays unread. */
    private boolean tryToAdopt(Conversation conversation) {
        try {
            return findAndAdopt(conversation);
        } catch (BridgeException e) {
            unread.add(requireNonNull(conversation.session()).id());
            LOG.debug("Cannot look for turns in conversation {}: {}", conversation.id(), e.getMessage());
            return false;
        }
    }

    /** Whether a turn was found, and is now watched like any other. */
    boolean findAndAdopt(Conversation conversation) {
        Session session = conversation.session();
        if (session == null
                || !transports.serves(conversation.kind())
                || !transports.of(conversation.kind()).acceptsNotices()
                || turns.running(conversation.id()).isPresent()) {
            return false;
        }
        boolean wasPrompted = unread.remove(session.id()) || jobs.isFollowed(conversation.id());
        Optional<MessageId> mark = jobs.readUpTo(session.id());
        while (mark.isPresent() || wasPrompted) {
            Optional<MessageId> from = mark;
            Optional<Unprompted> next = agent.ability(BackgroundTurns.class)
                    .flatMap(background -> from.map(after -> background.findUnprompted(session, after))
                            .or(() -> background.latestPrompt(session)))
                    .filter(result -> !from.equals(Optional.of(result.mark())));
            if (next.isEmpty()) {
                return false;
            }
            if (adopt(conversation, session, next.get())) {
                return true;
            }
            // A prompt of ours was passed over, and another may follow it.
            mark = jobs.readUpTo(session.id())
                    .filter(next.get().mark()::equals)
                    .filter(passed -> next.get().found());
            wasPrompted = false;
        }
        return false;
    }

    private boolean adopt(Conversation conversation, Session session, Unprompted result) {
        return database.transaction(db -> {
            boolean stillIdle =
                    session.equals(conversations.get(conversation.id()).session())
                            && turns.running(conversation.id()).isEmpty();
            if (!stillIdle) {
                return false;
            }
            jobs.setReadUpTo(conversation.id(), result.mark());
            boolean isFromDesk = result.prompt() != null;
            boolean adopted = result.found()
                    && (!isFromDesk
                            || (conversation.kind().isChat() && !result.mark().isOurs()))
                    && lifecycle.adopt(conversation, session, result);
            if (adopted && isFromDesk) {
                jobs.follow(conversation.id());
            }
            return adopted;
        });
    }
}
