package ocbridge.common.agent.acp;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import ocbridge.common.agent.Ability;
import ocbridge.common.agent.Agent;
import ocbridge.common.agent.AgentEvent;
import ocbridge.common.agent.AgentRequests;
import ocbridge.common.agent.Attachment;
import ocbridge.common.agent.BackendName;
import ocbridge.common.agent.MessageId;
import ocbridge.common.agent.Reply;
import ocbridge.common.agent.Session;
import ocbridge.common.agent.SessionId;
import ocbridge.common.agent.SessionSetup;
import ocbridge.common.agent.ToolPolicy;
import ocbridge.common.agent.acp.journal.Journal;
import ocbridge.common.concurrent.Scheduler;
import ocbridge.common.storage.Database;
import org.jspecify.annotations.Nullable;

/**
 * An agent on the Agent Client Protocol, started on first use. ACP cannot say afterwards what became of a prompt, so
 * the engine's questions are answered from a journal. A turn dies with the agent or the daemon, and is never sent again.
 */
public final class AcpAgent implements Agent, AutoCloseable {
    private final BackendName name;
    private final Journal journal;
    private final AgentRunner runner;
    private final SessionPool pool;
    private final AcpTurns turns;
    private final AcpHistory history;
    private final AcpChoices choices;

    /**
     * Starts no process.
     *
     * @param scheduler this backend's own
     * @param events must not block
     */
    public AcpAgent(
            AcpSettings settings,
            AcpChannel.Opener opener,
            Database database,
            Scheduler scheduler,
            Consumer<AgentEvent> events) {
        name = settings.name();
        journal = new Journal(name, database, scheduler);
        runner = new AgentRunner(settings, opener, scheduler);
        pool = new SessionPool(settings, runner, journal, scheduler);
        turns = new AcpTurns(name, pool, journal, scheduler, events);
        history = new AcpHistory(settings.folder(), journal, turns);
        choices = new AcpChoices(settings, runner, pool, turns, journal, history);
        journal.enforceRetention();
    }

    /** Empty until the agent has been needed, since a health check should not keep it in memory. */
    @Override
    public String version() {
        try {
            return runner.version();
        } finally {
            if (isRunning()) {
                pool.scheduleSweep();
            }
        }
    }

    /** Starts the agent and opens a session, which shows a missing login. Returns its version. */
    public String probe() {
        return pool.inspect(history.folder(null), session -> session.run().version());
    }

    public boolean isRunning() {
        return runner.current().isPresent();
    }

    @Override
    public boolean canEnforce(ToolPolicy tools) {
        return runner.profile().canEnforce(tools);
    }

    /** The agent hears of it when it is first prepared. */
    @Override
    public Session createSession(String title, @Nullable String directory, SessionSetup setup) {
        return journal.create(title, history.folder(directory), setup.tools() instanceof ToolPolicy.NoTools);
    }

    @Override
    public void prepare(Session session, SessionSetup setup) {
        // Each of these throws without starting the agent.
        journal.session(session.id());
        pool.requireEnforceable(setup.tools(), history.folder(session.directory()));
        pool.with(session, setup, open -> {
            open.configure(setup, name);
            return open;
        });
    }

    @Override
    public void submit(Session session, SessionSetup setup, MessageId id, String prompt, List<Attachment> attachments) {
        turns.prompt(session, setup, id, prompt, attachments);
    }

    @Override
    public Duration startDelay() {
        return Duration.ZERO;
    }

    @Override
    public Set<SessionId> activeSessions(Set<String> directories) {
        return turns.active();
    }

    @Override
    public Reply read(Session session, MessageId prompt) {
        return turns.read(session.id(), prompt);
    }

    @Override
    public void interrupt(Session session) {
        turns.running(session.id()).ifPresent(turn -> turn.stop(Reply.Stage.INTERRUPTED));
    }

    @Override
    public AgentRequests requests() {
        return turns.requests();
    }

    @Override
    public <T extends Ability> Optional<T> ability(Class<T> kind) {
        return Stream.<Ability>of(history, choices)
                .filter(kind::isInstance)
                .map(kind::cast)
                .findFirst();
    }

    /** Ends the agent, which cuts off its turns. Call it before the database is closed. */
    @Override
    public void close() {
        runner.close();
        turns.saveAll();
    }
}
