package ocbridge.common.agent.acp;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import ocbridge.common.agent.Activity;
import ocbridge.common.agent.AgentRequests;
import ocbridge.common.agent.ContextUse;
import ocbridge.common.agent.InlineReasoning;
import ocbridge.common.agent.LiveActivity;
import ocbridge.common.agent.MessageId;
import ocbridge.common.agent.Session;
import ocbridge.common.agent.SessionHistory;
import ocbridge.common.agent.SessionId;
import ocbridge.common.agent.SessionListing;
import ocbridge.common.agent.Transcript;
import ocbridge.common.agent.acp.journal.Journal;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.failure.Failure;
import ocbridge.common.text.Texts;
import org.jspecify.annotations.Nullable;

/** Reads sessions back from the journal and the running turns. It never starts the agent. */
final class AcpHistory implements SessionHistory, LiveActivity, SessionListing, ContextUse {
    private static final int TURNS_SEARCHED = 200;
    private static final int MAX_TOOL_LINE = 160;

    private final Path defaultFolder;
    private final Journal journal;
    private final AcpTurns turns;

    AcpHistory(Path defaultFolder, Journal journal, AcpTurns turns) {
        this.defaultFolder = defaultFolder;
        this.journal = journal;
        this.turns = turns;
    }

    /** Each entry counts as a message. */
    @Override
    public Transcript transcript(Session session, int messages) {
        List<Activity.Step> plan = plan(session.id());
        List<Transcript.Entry> entries = new ArrayList<>();
        for (MessageId message : journal.latest(session.id(), messages + 1)) {
            if (entries.size() > messages) {
                break;
            }
            turns.find(session.id(), message).ifPresent(turn -> entries.addAll(0, Entries.shown(turn)));
        }
        int earlier = Math.max(0, entries.size() - messages);
        return new Transcript(List.copyOf(entries.subList(earlier, entries.size())), plan, earlier > 0);
    }

    private List<Activity.Step> plan(SessionId session) {
        return turns.running(session)
                .flatMap(RunningTurn::plan)
                .orElseGet(() -> journal.session(session).plan());
    }

    @Override
    public Optional<Transcript.ToolCall> toolCall(Session session, AgentRequests.CallId call) {
        return journal.latest(session.id(), TURNS_SEARCHED).stream()
                .flatMap(message -> turns.find(session.id(), message).stream())
                .flatMap(turn -> Entries.only(Transcript.ToolCall.class, turn.entries()))
                .filter(found -> found.call().equals(call))
                .findFirst();
    }

    @Override
    public double cost(Session session) {
        return journal.session(session.id()).cost();
    }

    @Override
    public Activity peek(Session session) {
        return turns.running(session.id()).map(AcpHistory::activity).orElse(Activity.NONE);
    }

    private static Activity activity(RunningTurn turn) {
        List<Transcript.Entry> entries = turn.entries();
        String tool = Entries.only(Transcript.ToolCall.class, entries)
                .filter(call -> call.status() == Transcript.Status.RUNNING)
                .reduce((earlier, later) -> later)
                .map(call -> Texts.oneLine(call.name() + " " + call.subject(), MAX_TOOL_LINE))
                .orElse(null);
        String text = Entries.only(Transcript.Text.class, entries)
                .reduce((earlier, later) -> later)
                .map(last -> InlineReasoning.answerSoFar(last.markdown()))
                .orElse("");
        return new Activity(tool, turn.plan().orElse(List.of()), text, null);
    }

    @Override
    public String folder(@Nullable String directory) {
        Path folder = directory == null ? defaultFolder : Path.of(directory);
        if (!Files.isDirectory(folder)) {
            throw new BridgeException(Failure.Kind.FOLDER_GONE, folder.toString());
        }
        return folder.toAbsolutePath().normalize().toString();
    }

    @Override
    public List<Listed> sessions(String folder) {
        return journal.sessions(folder);
    }

    /** A subagent has no session of its own. */
    @Override
    public List<Listed> allSessions(String folder) {
        return sessions(folder);
    }

    @Override
    public void rename(Session session, String title) {
        journal.rename(session.id(), title);
    }

    /** The first that the journal still has. */
    @Override
    public String firstPrompt(Session session) {
        return journal
                .firstAfter(session.id(), Instant.EPOCH)
                .flatMap(message -> turns.find(session.id(), message))
                .stream()
                .flatMap(turn -> Entries.only(Transcript.Prompt.class, turn.entries()))
                .map(Transcript.Prompt::text)
                .findFirst()
                .orElse("");
    }

    @Override
    public Tokens contextOf(Session session) {
        return journal.session(session.id()).context();
    }
}
