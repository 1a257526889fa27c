package ocbridge.common.agent.acp;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import ocbridge.common.agent.AgentCommands;
import ocbridge.common.agent.ModelChoice;
import ocbridge.common.agent.ModelRef;
import ocbridge.common.agent.Reply;
import ocbridge.common.agent.Session;
import ocbridge.common.agent.SessionListing;
import ocbridge.common.agent.SessionSetup;
import ocbridge.common.agent.ToolPolicy;
import ocbridge.common.agent.acp.journal.Journal;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.failure.Failure;
import org.jspecify.annotations.Nullable;

/** Lists the agent's models, modes and commands, and runs the commands. An agent tells them only to an open session. */
final class AcpChoices implements ModelChoice, AgentCommands {
    private static final Duration TO_LIST_COMMANDS = Duration.ofSeconds(5);

    private final AcpSettings settings;
    private final AgentRunner runner;
    private final SessionPool pool;
    private final AcpTurns turns;
    private final Journal journal;
    private final SessionListing folders;

    AcpChoices(
            AcpSettings settings,
            AgentRunner runner,
            SessionPool pool,
            AcpTurns turns,
            Journal journal,
            SessionListing folders) {
        this.settings = settings;
        this.runner = runner;
        this.pool = pool;
        this.turns = turns;
        this.journal = journal;
        this.folders = folders;
    }

    @Override
    public List<ModelRef> models(@Nullable String directory) {
        return pool.inspect(folders.folder(directory), OpenSession::options).models().values().stream()
                .map(model -> SessionOptions.modelRef(settings.name(), model))
                .toList();
    }

    /** An agent need not list the model that it uses. */
    @Override
    public boolean hasUsableModel(@Nullable String directory) {
        return true;
    }

    @Override
    public List<String> agents(@Nullable String directory) {
        return pool.inspect(folders.folder(directory), OpenSession::options).modes().values().stream()
                .filter(mode -> runner.profile().allowsMode(settings.approvals().policy(), mode))
                .toList();
    }

    @Override
    public List<AgentCommand> commands(@Nullable String directory, @Nullable String agent) {
        return pool.inspect(folders.folder(directory), session -> session.commands(TO_LIST_COMMANDS)).stream()
                .filter(name -> runner.profile().reportsCommands())
                .map(name -> new AgentCommand(
                        name, !runner.profile().allowsCommand(new ToolPolicy.AskFirst(), name), List.of()))
                .toList();
    }

    @Override
    public void run(Session session, SessionSetup setup, String name, String arguments) {
        if (!runner.profile().allowsCommand(setup.tools(), name)) {
            throw new BridgeException(
                    Failure.Kind.POLICY_UNENFORCEABLE, settings.name().value());
        }
        turns.command(session, setup, ("/" + name + " " + arguments).strip());
    }

    @Override
    public Instant mark(Session session) {
        return journal.latestStart(session.id());
    }

    @Override
    public Optional<Reply> readRun(Session session, Instant mark) {
        return journal.firstAfter(session.id(), mark).map(message -> turns.read(session.id(), message));
    }
}
