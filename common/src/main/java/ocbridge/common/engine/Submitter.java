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
    private final SessionPreparer sessions;
    private final BackendName backend;
    private final Agent agent;
    private final AttachmentStore files;
    private final PollTimeouts timeouts;

    public Submitter(
            Database database,
            ConversationStore conversations,
            TurnStore store,
            TurnLifecycle lifecycle,
            Transports transports,
            SessionPreparer sessions,
            AttachmentStore files,
            PollTimeouts timeouts) {
        this.database = database;
        this.conversations = conversations;
        this.store = store;
        this.lifecycle = lifecycle;
        this.transports = transports;
        this.sessions = sessions;
        agent = sessions.sessions().backend().agent();
        backend = sessions.sessions().backend().name();
        this.files = files;
        this.timeouts = timeouts;
    }

    void submit(Turn turn, TurnWatchState state) {
        Transport transport = transports.of(turn.kind());
        Conversation conversation = conversations.get(turn.conversation());

        if (!conversation.backend().orElse(backend).equals(backend)) {
            // The turn was stopped, and its conversation moved, since the turn was read.
            return;
        }
        try {
            sessions.prepare(turn, conversation).ifPresent(ready -> send(turn, ready.session(), ready.setup(), state));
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
