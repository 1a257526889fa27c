package ocbridge.common.action;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import ocbridge.common.actor.Actor;
import ocbridge.common.agent.AgentRequests;
import ocbridge.common.agent.Backends;
import ocbridge.common.agent.FileChanges;
import ocbridge.common.agent.Session;
import ocbridge.common.agent.SessionHistory;
import ocbridge.common.agent.SessionId;
import ocbridge.common.agent.Transcript;
import ocbridge.common.conversation.ConversationId;
import ocbridge.common.engine.Engines;
import ocbridge.common.turn.FailedPrompt;
import ocbridge.common.turn.Turn;
import ocbridge.common.turn.TurnId;
import ocbridge.common.turn.TurnStore;

/** Reads turns, and what the agent has said and done in them. */
public final class TurnQueries {

    private final TurnStore store;
    private final Engines engines;
    private final Backends backends;

    public TurnQueries(TurnStore store, Engines engines, Backends backends) {
        this.store = store;
        this.engines = engines;
        this.backends = backends;
    }

    public Optional<Turn> find(TurnId id) {
        return store.find(id);
    }

    /** The turn that came from that source, if it has not been sent yet. */
    public Optional<Turn> waiting(String source) {
        return store.waiting(source);
    }

    /** The running turn, then those that wait, in order. */
    public List<Turn> unfinished(ConversationId conversation) {
        return store.unfinished(conversation);
    }

    /** Like {@link #unfinished}, without a turn that is being stopped. */
    public List<Turn> pending(ConversationId conversation) {
        return store.pending(conversation);
    }

    /** Newest first. */
    public List<Turn> latest(ConversationId conversation, int count) {
        return store.latest(conversation, count);
    }

    /** The member who prompted or steered the conversation's present work. */
    public Optional<Actor> memberBehind(ConversationId conversation) {
        return store.memberBehind(conversation);
    }

    /** Whether a member prompted or steered that turn, or the one whose background job began it. */
    public boolean involvesMember(Turn turn) {
        return store.memberBehind(turn).isPresent();
    }

    public Optional<Turn> find(ConversationId conversation, String source) {
        return store.find(conversation, source);
    }

    public int countUnfinishedOf(String owner) {
        return store.countUnfinishedOf(owner);
    }

    public boolean anyStoppedSince(ConversationId conversation, Instant since) {
        return store.anyStoppedSince(conversation, since);
    }

    /** The text is kept only until the agent has it. */
    public String prompt(TurnId id) {
        return store.prompt(id);
    }

    public List<String> waitingPrompts(ConversationId conversation) {
        return store.waitingPrompts(conversation);
    }

    /** The admin's prompts that {@link Retrying} can send again, oldest first. */
    public List<FailedPrompt> failedPrompts(ConversationId conversation) {
        return store.failedPrompts(conversation);
    }

    public boolean wasNeverSent(Turn turn) {
        return store.submissions(turn) == 0;
    }

    public String streamedText(SessionId session) {
        return engines.streamedText(session);
    }

    /** Calls the agent, as do the next three. */
    public Transcript transcript(Session session, int messages) {
        return backends.agentOf(session).require(SessionHistory.class).transcript(session, messages);
    }

    public Optional<Transcript.ToolCall> toolCall(Session session, AgentRequests.CallId call) {
        return backends.agentOf(session).require(SessionHistory.class).toolCall(session, call);
    }

    public double cost(Session session) {
        return backends.agentOf(session).require(SessionHistory.class).cost(session);
    }

    public List<FileChanges.Change> changes(Turn turn) {
        Session session = requireNonNull(turn.session());
        return backends.agentOf(session).require(FileChanges.class).changes(session, turn.message());
    }
}
