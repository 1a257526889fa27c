package ocbridge.common.agent.acp;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import ocbridge.common.agent.AgentEvent;
import ocbridge.common.agent.Attachment;
import ocbridge.common.agent.BackendName;
import ocbridge.common.agent.MessageId;
import ocbridge.common.agent.Reply;
import ocbridge.common.agent.Session;
import ocbridge.common.agent.SessionId;
import ocbridge.common.agent.SessionSetup;
import ocbridge.common.agent.Transcript;
import ocbridge.common.agent.Usage;
import ocbridge.common.agent.acp.journal.Journal;
import ocbridge.common.agent.acp.profile.AcpRequests;
import ocbridge.common.agent.acp.turn.PromptBlocks;
import ocbridge.common.concurrent.Scheduler;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.failure.Failure;

/** Starts turns, and says what became of them. A prompt is in the journal before the agent hears of it. */
final class AcpTurns implements AcpRequests.Listener {
    private final Map<SessionId, RunningTurn> unstored = new ConcurrentHashMap<>();
    private final AcpRequests requests = new AcpRequests(this);
    private final RunningTurn.Services services;
    private final SessionPool pool;
    private final Journal journal;

    AcpTurns(BackendName backend, SessionPool pool, Journal journal, Scheduler scheduler, Consumer<AgentEvent> events) {
        this.pool = pool;
        this.journal = journal;
        services = new RunningTurn.Services(
                backend, journal, requests, scheduler, events, turn -> unstored.remove(turn.session(), turn));
    }

    void prompt(Session session, SessionSetup setup, MessageId id, String text, List<Attachment> files) {
        if (journal.turn(session.id(), id).isPresent()) {
            return;
        }
        pool.with(session, setup, open -> {
            PromptBlocks blocks = new PromptBlocks();
            if (endsUnanswered(session.id(), open)) {
                blocks.text(PromptBlocks.EARLIER_PROMPT_IS_VOID);
            }
            if (!setup.instructions().isEmpty() && !setup.instructions().equals(open.instructions())) {
                blocks.instructions(setup.instructions());
            }
            JsonNode accepted = open.run().initialized().at("/agentCapabilities/promptCapabilities");
            files.forEach(file -> blocks.attach(file, Path.of(session.directory()), accepted));
            Transcript.Prompt prompt = new Transcript.Prompt(
                    id.value(), text, files.stream().map(Attachment::name).toList());
            begin(session, open, setup, prompt)
                    .send(blocks.message(text, setup.tools()).build(), setup.instructions());
            return id;
        });
    }

    /** Agents take a command only if it stands alone, so it cannot carry the withdrawal of an unanswered prompt. */
    void command(Session session, SessionSetup setup, String line) {
        MessageId id = MessageId.generate();
        pool.with(session, setup, open -> {
            Optional<Journal.StoredTurn> unanswered = endsUnanswered(session.id(), open)
                    ? lastTurn(session.id()).filter(last -> !isRetry(line, last))
                    : Optional.empty();
            if (unanswered.filter(Entries::wasCutOff).isPresent()) {
                throw new BridgeException(
                        Failure.Kind.UPSTREAM_REFUSED,
                        "a command could resume the turn that was cut off; send an ordinary message first");
            }
            RunningTurn turn = begin(session, open, setup, new Transcript.Prompt(id.value(), line, List.of()));
            if (unanswered.isPresent()) {
                turn.leaveEarlierUnanswered();
            }
            turn.send(new PromptBlocks().text(line).build(), "");
            return id;
        });
    }

    /** Whether the history that the agent holds may end with a prompt that it never answered. */
    private boolean endsUnanswered(SessionId session, OpenSession open) {
        Optional.ofNullable(unstored.get(session)).ifPresent(RunningTurn::save);
        Journal.StoredSession stored = journal.session(session);
        return stored.unanswered() && open.agentId().equals(stored.agentId());
    }

    private static boolean isRetry(String line, Journal.StoredTurn last) {
        return last.verdict() != Reply.Stage.ANSWERED
                && Entries.promptText(last).equals(line);
    }

    private Optional<Journal.StoredTurn> lastTurn(SessionId session) {
        return journal.latest(session, 1).stream().findFirst().flatMap(message -> journal.turn(session, message));
    }

    private RunningTurn begin(Session session, OpenSession open, SessionSetup setup, Transcript.Prompt prompt) {
        if (!open.isSetUpAs(setup)) {
            open.configure(setup, services.backend());
        }
        long row = journal.begin(session.id(), open.agentId(), prompt);
        RunningTurn turn = new RunningTurn(services, session, open, setup, prompt, row);
        unstored.put(session.id(), turn);
        return turn;
    }

    Optional<RunningTurn> running(SessionId session) {
        return Optional.ofNullable(unstored.get(session)).filter(RunningTurn::isRunning);
    }

    Set<SessionId> active() {
        return unstored.values().stream()
                .filter(RunningTurn::isRunning)
                .map(RunningTurn::session)
                .collect(Collectors.toSet());
    }

    /** An end is reported only once it is stored, so that it reads the same after a restart. */
    Optional<Journal.StoredTurn> find(SessionId session, MessageId message) {
        RunningTurn turn = unstored.get(session);
        if (turn != null && turn.message().equals(message)) {
            if (turn.isRunning()) {
                return Optional.of(new Journal.StoredTurn(message, Reply.Stage.OPEN, Usage.NONE, turn.entries()));
            }
            turn.save();
        }
        return journal.turn(session, message);
    }

    Reply read(SessionId session, MessageId message) {
        Optional<Journal.StoredTurn> turn = find(session, message);
        if (turn.isEmpty()) {
            // Throws if the session is gone.
            journal.session(session);
        }
        return turn.map(Entries::reply).orElseGet(() -> Reply.none(Reply.Stage.UNSEEN, message));
    }

    AcpRequests requests() {
        return requests;
    }

    void saveAll() {
        unstored.values().forEach(RunningTurn::trySave);
    }

    @Override
    public void changed(SessionId session) {
        services.events().accept(new AgentEvent.Changed(session));
    }

    @Override
    public void denied(SessionId session) {
        running(session).ifPresent(turn -> turn.stop(new Reply.Failed(Failure.Kind.TOOL_DENIED, "")));
    }
}
