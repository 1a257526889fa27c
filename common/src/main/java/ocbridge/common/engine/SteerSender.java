package ocbridge.common.engine;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;
import ocbridge.common.agent.Agent;
import ocbridge.common.agent.Attachment;
import ocbridge.common.agent.MessageId;
import ocbridge.common.agent.Session;
import ocbridge.common.agent.SessionSetup;
import ocbridge.common.agent.Steering;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.conversation.ConversationId;
import ocbridge.common.conversation.ConversationStore;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.failure.Failure;
import ocbridge.common.storage.Database;
import ocbridge.common.turn.AttachmentStore;
import ocbridge.common.turn.SteerStore;
import ocbridge.common.turn.Turn;
import ocbridge.common.turn.TurnLifecycle;
import ocbridge.common.turn.TurnStore;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Sends steers into the running turn. One that is not sent in time is simply the next turn. */
public record SteerSender(
        Database database,
        ConversationStore conversations,
        TurnStore store,
        SteerStore steers,
        AttachmentStore files,
        TurnLifecycle lifecycle,
        SessionPreparer sessions,
        Agent agent) {
    private static final Logger LOG = LoggerFactory.getLogger(SteerSender.class);

    List<ConversationId> withWork() {
        return steers.withUnconfirmed();
    }

    void send(Turn running) {
        List<Turn> unsent = store.unconfirmedSteers(running.conversation());
        if (unsent.isEmpty()) {
            return;
        }
        Session session = requireNonNull(running.session());
        try {
            // The reply to a command or a compaction is found by time, and could not be told from a steer's.
            Optional<Steering> steering =
                    running.task().hasMessageId() ? agent.ability(Steering.class) : Optional.empty();
            if (steering.isEmpty()) {
                unsent.forEach(lifecycle::queueSteer);
            } else if (steering.get().hasBegun(session, running.message())) {
                store.confirm(running);
                unsent.forEach(steer -> send(steering.get(), steer, running, session));
            }
        } catch (BridgeException e) {
            if (e.is(Failure.Kind.STORAGE)) {
                throw e;
            }
            LOG.debug("A steer for turn {} waits for the next poll: {}", running.id(), e.getMessage());
        }
    }

    private void send(Steering steering, Turn steer, Turn running, Session session) {
        Conversation conversation = conversations.get(steer.conversation());
        SessionSetup setup = sessions.setup(conversation, steer, running);
        if (steer.isByMember() && !running.isByMember() && !steering.tighten(session, setup)) {
            lifecycle.queueSteer(steer);
            return;
        }
        MessageId message = store.submissions(steer) == 0 ? agent.nextMessageId(session) : steer.message();
        List<Attachment> attachments = files.of(steer.id());
        Optional<String> prompt = database.transaction(
                db -> steers.join(steer, running, message) ? Optional.of(store.prompt(steer.id())) : Optional.empty());
        if (prompt.isEmpty()) {
            return;
        }
        database.flush();
        try {
            steering.steer(session, setup, message, prompt.get(), attachments);
        } catch (BridgeException e) {
            if (!e.is(Failure.Kind.UPSTREAM_REFUSED)) {
                throw e;
            }
            // Trying again would not help. It runs when this turn ends, and a second refusal is its outcome.
            LOG.warn("A steer for turn {} was refused: {}", running.id(), e.getMessage());
        }
        steers.confirm(steer);
    }
}
