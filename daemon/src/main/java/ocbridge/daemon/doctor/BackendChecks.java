package ocbridge.daemon.doctor;

import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.function.Consumer;
import ocbridge.common.agent.ApprovalMode;
import ocbridge.common.agent.ModelChoice;
import ocbridge.common.agent.SessionListing;
import ocbridge.common.agent.acp.AcpAgent;
import ocbridge.common.agent.opencode.client.OpenCodeClient;
import ocbridge.common.concurrent.PooledScheduler;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.failure.Failure;
import ocbridge.common.settings.Finding;
import ocbridge.common.settings.SetupException;
import ocbridge.common.storage.Database;
import ocbridge.common.storage.DatabaseFile;
import ocbridge.daemon.AcpAgents;
import ocbridge.daemon.Daemon;
import ocbridge.daemon.Settings;
import ocbridge.daemon.Workspaces;
import ocbridge.daemon.backend.BackendDefinition;
import ocbridge.daemon.data.ScratchFolder;

/** Checks each of {@code BACKENDS}, on one line. It runs no prompt. */
record BackendChecks(Settings settings, Consumer<Finding> report) {
    private static final Duration TIMEOUT = Duration.ofSeconds(15);

    void run() {
        settings.backends().warnings().forEach(warning -> report.accept(Finding.warn("backends", warning)));
        settings.backends().further().forEach(backend -> report.accept(examine(backend)));
    }

    private Finding examine(BackendDefinition backend) {
        try {
            new Workspaces(settings).prepare(backend);
            return backend instanceof BackendDefinition.Acp agent
                    ? examineAgent(agent)
                    : examineServer((BackendDefinition.OpenCode) backend);
        } catch (SetupException e) {
            return Finding.fail(title(backend), String.valueOf(e.getMessage()));
        } catch (IOException e) {
            return Finding.fail(title(backend), "A temporary folder cannot be used: " + e);
        }
    }

    /** The agent gets a database and a folder of its own, since a running daemon holds the real ones. */
    private Finding examineAgent(BackendDefinition.Acp backend) throws IOException {
        try (ScratchFolder scratch = new ScratchFolder(Files.createTempDirectory("ocbridge-doctor"));
                Database database = DatabaseFile.open(scratch.path());
                PooledScheduler scheduler = new PooledScheduler("doctor", 2);
                AcpAgent agent = new AcpAgents(settings, database, scheduler)
                        .create(backend, scratch.path().resolve("agent"), event -> {})) {
            return judgeApprovals(backend, agent, agent.probe());
        } catch (BridgeException e) {
            return Finding.fail(
                    title(backend),
                    "%s. Check %s and %s.".formatted(reason(e), backend.setting("COMMAND"), backend.setting("ENV")));
        }
    }

    private Finding judgeApprovals(BackendDefinition.Acp backend, AcpAgent agent, String version) {
        String starts = "%s starts in %s".formatted(version, backend.workspace());
        if (agent.canEnforce(ApprovalMode.ASK.policy())) {
            return Finding.ok(title(backend), starts + ", and can be made to ask");
        }
        return agent.canEnforce(settings.core().approvals().policy())
                ? Finding.warn(title(backend), starts + ", but cannot be made to ask, so it may act unasked.")
                : Finding.fail(
                        title(backend),
                        starts + ", but cannot be made to ask. It gets no prompt without APPROVALS=opencode.");
    }

    private Finding examineServer(BackendDefinition.OpenCode backend) {
        try (OpenCodeClient client = new OpenCodeClient(backend.endpoint(), TIMEOUT)) {
            String answers = "OpenCode %s answers at %s"
                    .formatted(client.version(), backend.endpoint().url());
            String found = answers + ", and works in " + usableFolder(backend, client);
            return backend.endpoint().authorization() == null
                    ? Finding.warn(
                            title(backend),
                            "%s, with no password. Give it one, and set %s."
                                    .formatted(found, backend.setting("PASSWORD")))
                    : Finding.ok(title(backend), found);
        } catch (BridgeException e) {
            return Finding.fail(title(backend), refusal(backend, e));
        }
    }

    private static String usableFolder(BackendDefinition.OpenCode backend, OpenCodeClient client) {
        try {
            String folder = client.require(SessionListing.class).folder(backend.workspace());
            if (!client.require(ModelChoice.class).hasUsableModel(backend.workspace())) {
                throw new SetupException("It has no usable model. Run `opencode auth login` there, and restart it.");
            }
            return folder;
        } catch (BridgeException e) {
            throw new SetupException(
                    "It cannot open its folder: %s. Set %s to a folder on its machine."
                            .formatted(reason(e), backend.setting("WORKSPACE")),
                    e);
        }
    }

    private static String refusal(BackendDefinition.OpenCode backend, BridgeException refusal) {
        if (refusal.is(Failure.Kind.UPSTREAM_PASSWORD)) {
            return "It refuses our credentials. Check %s and %s."
                    .formatted(backend.setting("PASSWORD"), backend.setting("USERNAME"));
        }
        if (refusal.is(Failure.Kind.UPSTREAM_TOO_OLD)) {
            return Daemon.tooOld(backend.endpoint(), refusal.failure());
        }
        return "No OpenCode answers at %s: %s. Start `opencode serve` there, or correct %s."
                .formatted(backend.endpoint().url(), reason(refusal), backend.setting("URL"));
    }

    private static String reason(BridgeException e) {
        String detail = e.failure().detail();
        return detail.isEmpty() ? String.valueOf(e.getMessage()) : detail;
    }

    private static String title(BackendDefinition backend) {
        return "backend " + backend.name().value();
    }
}
