package ocbridge.common.engine;

import java.util.List;
import java.util.Optional;
import ocbridge.common.agent.Agent;
import ocbridge.common.agent.AgentCommands;
import ocbridge.common.agent.Attachment;
import ocbridge.common.agent.BackendName;
import ocbridge.common.agent.Compaction;
import ocbridge.common.agent.MarkedTurns;
import ocbridge.common.agent.MessageId;
import ocbridge.common.agent.Reply;
import ocbridge.common.agent.Session;
import ocbridge.common.agent.SessionSetup;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.conversation.ConversationStore;
import ocbridge.common.conversation.SessionFactory;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.failure.Failure;
import ocbridge.common.storage.Database;
import ocbridge.common.turn.AttachmentStore;
import ocbridge.common.turn.Outcome;
import ocbridge.common.turn.Transport;
import ocbridge.common.turn.Transports;
import ocbridge.common.turn.Turn;
import ocbridge.common.turn.TurnLifecycle;
import ocbridge.common.turn.TurnStore;

/** Takes a turn from {@code QUEUED} to {@code SUBMITTED}. */
public final class Submitter {

    private final Database database;
    private final ConversationStore conversations;
    private final TurnStore store;
    private final TurnLifecycle lifecycle;
    private final Transports transports;
    private final SessionFactory sessions;
    private final Agent agent;
    private final AttachmentStore files;
    private final PollTimeouts timeouts;

    public Submitter(
            Database database,
            ConversationStore conversations,
            TurnStore store,
            TurnLifecycle lifecycle,
            Transports transports,
            SessionFactory sessions,
            AttachmentStore files,
            PollTimeouts timeouts) {
        this.database = database;
        this.conversations = conversations;
        this.store = store;
        this.lifecycle = lifecycle;
        this.transports = transports;
        this.sessions = sessions;
        agent = sessions.backend().agent();
        this.files = files;
        this.timeouts = timeouts;
    }

    void submit(Turn turn, TurnWatchState state) {
        Transport transport = transports.of(turn.kind());
        Conversation conversation = conversations.get(turn.conversation());
        BackendName backend = sessions.backend().name();
        if (!conversation.backend().orElse(backend).equals(backend)) {
            // The turn was stopped, and its conversation moved, since the turn was read.
            return;
        }
        SessionSetup setup = sessions.setup(conversation.choices(), transport.tools(conversation, turn))
                .withInstructions(transport.instructions(conversation, turn));
        try {
            requireAbleToRun(turn, setup);
            Optional<Session> session = readySession(turn, conversation, setup);
            if (session.isPresent()) {
                send(turn, session.get(), setup, state);
            }
        } catch (BridgeException e) {
            boolean mayWait =
                    transport.acceptsNotices() && e.failure().isOutage() && !state.unreachableFor(timeouts.toSubmit());
            if (e.is(Failure.Kind.STORAGE)) {
                throw e;
            } else if (!mayWait) {
                lifecycle.end(turn, new Outcome.Failed(e.failure()));
            }
        }
    }

    /** Comes before the session is touched, so that a refusal starts nothing. */
    private void requireAbleToRun(Turn turn, SessionSetup setup) {
        if (!agent.canEnforce(setup.tools())) {
            throw new BridgeException(Failure.Kind.POLICY_UNENFORCEABLE, sessions.backend().name().value());
        }
        if (turn.task() == Turn.Task.COMPACT) {
            agent.require(Compaction.class, Failure.Kind.NO_COMPACTION);
        }
    }

    /** Empty if the turn was stopped while a session was being made for it. */
    private Optional<Session> readySession(Turn turn, Conversation conversation, SessionSetup setup) {
        Session bound = conversation.session();
        if (bound != null && isAlive(bound, setup)) {
            if (store.submissions(turn) == 0 && store.wasAbandonedIn(bound.id())) {
                agent.interrupt(bound);
            }
            return Optional.of(bound);
        }
        Transport transport = transports.of(turn.kind());
        if (!transport.acceptsNotices()) {
            throw new BridgeException(Failure.Kind.SESSION_GONE);
        }
        Session made = sessions.create(conversation.name(), conversation.choices(), setup.tools());
        agent.prepare(made, setup);
        return database.transaction(db -> {
            if (store.find(turn.id()).map(Turn::isFinished).orElse(true)) {
                return Optional.empty();
            }
            conversations.bind(conversation.id(), made);
            if (bound != null) {
                transport.sessionReplaced(conversation, turn);
            }
            return Optional.of(made);
        });
    }

    private boolean isAlive(Session session, SessionSetup setup) {
        try {
            agent.prepare(session, setup);
            return true;
        } catch (BridgeException e) {
            if (e.is(Failure.Kind.SESSION_GONE)) {
                return false;
            }
            throw e;
        }
    }

    private void send(Turn turn, Session session, SessionSetup setup, TurnWatchState state) {
        boolean firstTry = store.submissions(turn) == 0;
        // An earlier try may have arrived since it was last looked for, and v1 would run it again.
        boolean arrived = turn.task().hasMessageId()
                && !firstTry
                && agent.read(session, turn.message()).verdict() != Reply.Stage.UNSEEN;
        if (!turn.task().hasMessageId()) {
            store.setMark(turn, agent.require(MarkedTurns.class).mark(session));
        }
        MessageId message = firstTry && turn.task().hasMessageId() ? agent.nextMessageId(session) : turn.message();
        List<Attachment> attachments = files.of(turn.id());
        Optional<String> prompt = database.transaction(db ->
                store.markSubmitted(turn, session, message) ? Optional.of(store.prompt(turn.id())) : Optional.empty());
        if (prompt.isEmpty()) {
            return;
        }
        database.flush();
        state.present();
        try {
            if (!arrived) {
                start(turn.task(), message, session, setup, prompt.get(), attachments);
            }
        } catch (BridgeException e) {
            if (e.is(Failure.Kind.UPSTREAM_SILENT)) {
                // It may have arrived. Later polls show whether it did.
                return;
            }
            if (e.failure().isOutage()) {
                store.requeue(turn);
            }
            throw e;
        }
        state.reachable();
        store.confirm(turn);
    }

    private void start(
            Turn.Task task,
            MessageId message,
            Session session,
            SessionSetup setup,
            String prompt,
            List<Attachment> attachments) {
        switch (task) {
            case PROMPT, UNPROMPTED -> agent.submit(session, setup, message, prompt, attachments);
            case COMPACT -> agent.require(Compaction.class).compact(session, setup);
            case COMMAND -> {
                String[] nameAndArguments = prompt.split("\n", 2);
                agent.require(AgentCommands.class).run(session, setup, nameAndArguments[0], nameAndArguments[1]);
            }
        }
    }
}
