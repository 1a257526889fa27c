package ocbridge.common.action;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import ocbridge.common.agent.Agent;
import ocbridge.common.agent.AgentRequests;
import ocbridge.common.agent.FileChanges;
import ocbridge.common.agent.Session;
import ocbridge.common.agent.SessionHistory;
import ocbridge.common.agent.SessionId;
import ocbridge.common.agent.Transcript;
import ocbridge.common.conversation.ConversationId;
import ocbridge.common.engine.ProgressTracker;
import ocbridge.common.turn.FailedPrompt;
import ocbridge.common.turn.Turn;
import ocbridge.common.turn.TurnId;
import ocbridge.common.turn.TurnStore;

/** Reads turns, and what the agent has said and done in them. */
public final class TurnQueries {

    private final TurnStore store;
    private final ProgressTracker progress;
    private final Agent agent;

    public TurnQueries(TurnStore store, ProgressTracker progress, Agent agent) {
        this.store = store;
        this.progress = progress;
        this.agent = agent;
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
        return progress.streamedText(session);
    }

    /** Calls the agent, as do the next three. */
    public Transcript transcript(Session session, int messages) {
        return agent.require(SessionHistory.class).transcript(session, messages);
    }

    public Optional<Transcript.ToolCall> toolCall(Session session, AgentRequests.CallId call) {
        return agent.require(SessionHistory.class).toolCall(session, call);
    }

    public double cost(Session session) {
        return agent.require(SessionHistory.class).cost(session);
    }

    public List<FileChanges.Change> changes(Turn turn) {
        return agent.require(FileChanges.class).changes(requireNonNull(turn.session()), turn.message());
    }
}
