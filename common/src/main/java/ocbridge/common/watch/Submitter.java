package ocbridge.common.watch;

import java.util.List;
import java.util.Optional;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.conversation.Conversations;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.failure.Failure;
import ocbridge.common.opencode.Attachment;
import ocbridge.common.opencode.MessageId;
import ocbridge.common.opencode.OpenCode;
import ocbridge.common.opencode.Reply;
import ocbridge.common.opencode.Session;
import ocbridge.common.opencode.SessionSetup;
import ocbridge.common.storage.Database;
import ocbridge.common.turn.Outcome;
import ocbridge.common.turn.Sessions;
import ocbridge.common.turn.Surface;
import ocbridge.common.turn.Surfaces;
import ocbridge.common.turn.Turn;
import ocbridge.common.turn.TurnStore;

/** Takes a turn from {@code QUEUED} to {@code SUBMITTED}. */
final class Submitter {
    private final Database database;
    private final Conversations conversations;
    private final TurnStore store;
    private final Surfaces surfaces;
    private final Sessions sessions;
    private final OpenCode openCode;
    private final Patience patience;

    Submitter(Parts parts) {
        database = parts.database();
        conversations = parts.conversations();
        store = parts.store();
        surfaces = parts.surfaces();
        sessions = parts.sessions();
        openCode = parts.openCode();
        patience = parts.patience();
    }

    void submit(Turn turn, Vigil vigil) {
        Surface surface = surfaces.of(turn.kind());
        Conversation conversation = conversations.get(turn.conversation());
        SessionSetup setup = sessions.setup(conversation.choices(), surface.tools(conversation, turn));
        try {
            Optional<Session> session = readySession(turn, conversation, setup);
            if (session.isPresent()) {
                send(turn, session.get(), setup, vigil);
            }
        } catch (BridgeException e) {
            boolean mayWait =
                    surface.takesNotices() && e.failure().isOutage() && !vigil.unreachableFor(patience.toSubmit());
            if (e.is(Failure.Kind.STORAGE)) {
                throw e;
            } else if (!mayWait) {
                store.end(turn, new Outcome.Failed(e.failure()));
            }
        }
    }

    /** Empty if the turn was stopped while a session was being made for it. */
    private Optional<Session> readySession(Turn turn, Conversation conversation, SessionSetup setup) {
        Session bound = conversation.session();
        if (bound != null && isAlive(bound, setup)) {
            if (store.submissions(turn) == 0 && store.wasAbandonedIn(bound.id())) {
                openCode.interrupt(bound);
            }
            return Optional.of(bound);
        }
        Surface surface = surfaces.of(turn.kind());
        if (!surface.takesNotices()) {
            throw new BridgeException(Failure.Kind.SESSION_GONE);
        }
        Session made = sessions.create(conversation.name(), conversation.choices(), setup.tools());
        openCode.prepare(made, setup);
        return database.transaction(db -> {
            if (store.find(turn.id()).map(Turn::isFinished).orElse(true)) {
                return Optional.empty();
            }
            conversations.bind(conversation.id(), made);
            if (bound != null) {
                surface.sessionReplaced(conversation, turn);
            }
            return Optional.of(made);
        });
    }

    private boolean isAlive(Session session, SessionSetup setup) {
        try {
            openCode.prepare(session, setup);
            return true;
        } catch (BridgeException e) {
            if (e.is(Failure.Kind.SESSION_GONE)) {
                return false;
            }
            throw e;
        }
    }

    private void send(Turn turn, Session session, SessionSetup setup, Vigil vigil) {
        boolean firstTry = store.submissions(turn) == 0;
        // An earlier try may have arrived since it was last looked for, and v1 would run it again.
        boolean arrived = turn.task().hasMessageId()
                && !firstTry
                && openCode.read(session, turn.message()).verdict() != Reply.Stage.UNSEEN;
        if (!turn.task().hasMessageId()) {
            store.setMark(turn, openCode.workbench().mark(session));
        }
        MessageId message = firstTry && turn.task().hasMessageId() ? openCode.nextMessageId(session) : turn.message();
        List<Attachment> attachments = store.attachments(turn.id());
        Optional<String> prompt = database.transaction(db ->
                store.markSubmitted(turn, session, message) ? Optional.of(store.prompt(turn.id())) : Optional.empty());
        if (prompt.isEmpty()) {
            return;
        }
        database.flush();
        vigil.present();
        try {
            if (!arrived) {
                start(turn.task(), message, session, setup, prompt.get(), attachments);
            }
        } catch (BridgeException e) {
            if (e.is(Failure.Kind.UPSTREAM_SILENT)) {
                // It may have arrived. The polls will tell.
                return;
            }
            if (e.failure().isOutage()) {
                store.requeue(turn);
            }
            throw e;
        }
        vigil.reachable();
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
            case PROMPT, UNPROMPTED -> openCode.submit(session, setup, message, prompt, attachments);
            case COMPACT -> openCode.workbench().compact(session, setup);
            case COMMAND -> {
                String[] nameAndArguments = prompt.split("\n", 2);
                openCode.workbench().run(session, setup, nameAndArguments[0], nameAndArguments[1]);
            }
        }
    }
}
