package ocbridge.common.engine;

import java.util.Optional;
import java.util.Set;
import ocbridge.common.agent.Agent;
import ocbridge.common.agent.Compaction;
import ocbridge.common.agent.Session;
import ocbridge.common.agent.SessionSetup;
import ocbridge.common.agent.ToolPolicy;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.conversation.ConversationStore;
import ocbridge.common.conversation.SessionFactory;
import ocbridge.common.conversation.SessionNoteStore;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.failure.Failure;
import ocbridge.common.storage.Database;
import ocbridge.common.text.Texts;
import ocbridge.common.turn.Extension;
import ocbridge.common.turn.Transport;
import ocbridge.common.turn.Transports;
import ocbridge.common.turn.Turn;
import ocbridge.common.turn.TurnStore;

/** Gives a turn a session that is ready for its prompt: the conversation's, or else a new one. */
public record SessionPreparer(
        Database database,
        ConversationStore conversations,
        SessionNoteStore notes,
        TurnStore turns,
        Transports transports,
        Checkouts checkouts,
        SessionFactory sessions) {
    private static final int MAX_NAME_IN_TITLE = 40;
    private static final int MAX_TOPIC_IN_TITLE = 80;

    /** A label that holds this much of the first prompt, as a thread's does, is title enough. */
    private static final int TOPIC_RECOGNISED = 20;

    record Ready(Session session, SessionSetup setup) {}

    /** @param running the turn whose sender the agent is told of */
    SessionSetup setup(Conversation conversation, Turn turn, Turn running) {
        Transport transport = transports.of(turn.kind());
        ToolPolicy tools = turn.isByMember() || running.isByMember() || transports.distrusts(conversation)
                ? new ToolPolicy.AskFirst(true)
                : transport.tools(conversation, turn);
        SessionSetup setup = sessions.setup(conversation.choices(), tools)
                .withInstructions(checkouts.addTo(transport.instructions(conversation, running), conversation));
        for (Extension extension : transports.extensions()) {
            setup = extension.extend(setup, conversation);
        }
        return setup;
    }

    /** Empty if the turn was stopped while a session was being made for it. */
    Optional<Ready> prepare(Turn turn, Conversation before) {
        Conversation conversation = checkouts.prepare(before, sessions, () -> topic(before, turn));
        SessionSetup setup = setup(conversation, turn, turn);
        requireAbleToRun(turn, setup);
        Session bound = conversation.session();
        Optional<Session> session = bound != null && isAlive(bound, setup)
                ? Optional.of(reuse(bound, turn))
                : create(turn, conversation, setup);
        Set<String> audience = transports.of(turn.kind()).audience(conversation, turn);
        if (session.isPresent() && !audience.isEmpty()) {
            notes.addAudience(session.get().id(), conversation, audience);
        }
        return session.map(ready -> new Ready(ready, setup));
    }

    /** Comes before the session is touched, so that a refusal starts nothing. */
    private void requireAbleToRun(Turn turn, SessionSetup setup) {
        if (!agent().canEnforce(setup.tools())) {
            throw new BridgeException(
                    Failure.Kind.POLICY_UNENFORCEABLE, sessions.backend().name().value());
        }
        if (turn.task() == Turn.Task.COMPACT) {
            agent().require(Compaction.class, Failure.Kind.NO_COMPACTION);
        }
    }

    private boolean isAlive(Session session, SessionSetup setup) {
        try {
            agent().prepare(session, setup);
            return true;
        } catch (BridgeException e) {
            if (e.is(Failure.Kind.SESSION_GONE)) {
                return false;
            }
            throw e;
        }
    }

    private Session reuse(Session session, Turn turn) {
        if (turns.submissions(turn) == 0 && turns.wasAbandonedIn(session.id())) {
            agent().interrupt(session);
        }
        return session;
    }

    private Optional<Session> create(Turn turn, Conversation conversation, SessionSetup setup) {
        Transport transport = transports.of(turn.kind());
        if (!transport.acceptsNotices()) {
            throw new BridgeException(Failure.Kind.SESSION_GONE);
        }
        String topic = topic(conversation, turn);
        Session made = sessions.create(title(conversation.name(), topic), conversation, setup.tools());
        agent().prepare(made, setup);
        return database.transaction(db -> {
            notes.add(made.id(), conversation);
            if (isOver(turn)) {
                return Optional.empty();
            }
            conversations.bind(conversation.id(), made);
            notes.setTopic(made.id(), topic);
            if (conversation.session() != null) {
                transport.sessionReplaced(conversation, turn);
            }
            return Optional.of(made);
        });
    }

    private String topic(Conversation conversation, Turn turn) {
        return database.transaction(
                db -> isOver(turn) ? "" : transports.of(turn.kind()).topic(conversation, turns.prompt(turn.id())));
    }

    private static String title(String name, String topic) {
        String line = Texts.oneLine(topic, MAX_TOPIC_IN_TITLE);
        boolean isInName = line.length() < TOPIC_RECOGNISED
                ? name.endsWith(line)
                : name.contains(Texts.head(line, TOPIC_RECOGNISED));
        return isInName ? name : Texts.oneLine(name, MAX_NAME_IN_TITLE) + " · " + line;
    }

    private boolean isOver(Turn turn) {
        return turns.find(turn.id()).map(Turn::isFinished).orElse(true);
    }

    private Agent agent() {
        return sessions.backend().agent();
    }
}
