package ocbridge.daemon.doctor;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;
import ocbridge.common.agent.Agent;
import ocbridge.common.agent.ModelChoice;
import ocbridge.common.agent.ModelRef;
import ocbridge.common.agent.SessionListing;
import ocbridge.common.agent.opencode.Endpoint;
import ocbridge.common.agent.opencode.ServerInfo;
import ocbridge.common.agent.opencode.client.EventStream;
import ocbridge.common.agent.opencode.client.OpenCodeClient;
import ocbridge.common.concurrent.PooledScheduler;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.failure.Failure;
import ocbridge.common.settings.Finding;
import ocbridge.common.settings.SetupException;
import ocbridge.daemon.Daemon;
import ocbridge.daemon.Settings;
import ocbridge.daemon.Workspaces;
import ocbridge.daemon.data.DataFolder;
import ocbridge.daemon.managed.ManagedOpenCode;

/** Finds the OpenCode that the daemon would use, starting it if need be, and checks it. It runs no prompt. */
record OpenCodeChecks(Settings settings, Consumer<Finding> report) {
    private static final String REACHABLE = "OpenCode";
    private static final String PASSWORD = "password";
    private static final String GENERATION = "generation";
    private static final String MODEL = "model";
    private static final String EVENTS = "event stream";
    private static final String WORKSPACE = "workspace";
    private static final Duration TIMEOUT = Duration.ofSeconds(15);

    void run() {
        Endpoint external = settings.external();
        if (external != null) {
            examine(external);
            return;
        }
        try {
            examineManaged();
        } catch (SetupException | IOException e) {
            reportAndSkipRest(Finding.fail(REACHABLE, String.valueOf(e.getMessage())));
        }
    }

    private void examineManaged() throws IOException {
        Path state = settings.data().openCode();
        // Take the lock first, or we could mistake a starting daemon's OpenCode for our own and stop it.
        try (DataFolder.Lock lock = settings.data().tryLock().orElse(null)) {
            Optional<ManagedOpenCode.Access> running = ManagedOpenCode.running(state);
            if (running.isPresent()) {
                examine(running.get().endpoint());
            } else if (!settings.backends().defaultsToOpenCode()) {
                report.accept(Finding.skip(REACHABLE, "starts on first use, since DEFAULT_BACKEND does not name it"));
                checkWorkspacesAlone();
            } else if (lock == null) {
                reportAndSkipRest(Finding.fail(
                        REACHABLE,
                        "The daemon's own OpenCode is not running. If it is not just starting, read the logs in %s, or set OPENCODE_BASE_URL."
                                .formatted(state)));
            } else if (ManagedOpenCode.isInstalled(state, settings.childEnvironment())) {
                startAndExamine();
            } else {
                reportAndSkipRest(
                        Finding.fail(
                                REACHABLE,
                                "opencode is not on PATH. Run `ocbridge up`, which installs it with npm, or set OPENCODE_BASE_URL."));
            }
        }
    }

    private void startAndExamine() {
        Workspaces workspaces = new Workspaces(settings);
        try {
            workspaces.prepare();
        } catch (SetupException e) {
            report.accept(Finding.skip(REACHABLE, "needs a good workspace"));
            skip(PASSWORD, GENERATION, MODEL, EVENTS);
            report.accept(Finding.fail(WORKSPACE, String.valueOf(e.getMessage())));
            return;
        }
        ManagedOpenCode managed = workspaces.managedOpenCode();
        Runtime.getRuntime().addShutdownHook(new Thread(managed::stop, "shutdown"));
        try {
            examine(managed.start().endpoint());
        } finally {
            managed.stop();
        }
    }

    private void examine(Endpoint endpoint) {
        try (OpenCodeClient client = new OpenCodeClient(endpoint, TIMEOUT)) {
            ServerInfo server;
            try {
                server = client.info();
            } catch (BridgeException e) {
                reportRefusal(endpoint, e);
                return;
            }
            report.accept(Finding.ok(REACHABLE, "answers at " + endpoint.url()));
            report.accept(
                    endpoint.authorization() == null
                            ? Finding.warn(PASSWORD, "none. Set OPENCODE_SERVER_PASSWORD, for OpenCode and here.")
                            : Finding.ok(PASSWORD, "accepted"));
            report.accept(Finding.ok(
                    GENERATION, server.generation().name().toLowerCase(Locale.ROOT) + ", version " + server.version()));
            report.accept(Finding.of(MODEL, () -> checkModel(client)));
            report.accept(events(client));
            report.accept(Finding.of(WORKSPACE, () -> checkWorkspaces(folderOf(client))));
        }
    }

    private void reportRefusal(Endpoint endpoint, BridgeException refusal) {
        if (refusal.is(Failure.Kind.UPSTREAM_PASSWORD)) {
            report.accept(Finding.ok(REACHABLE, "answers at " + endpoint.url()));
            report.accept(
                    Finding.fail(
                            PASSWORD,
                            "OpenCode refuses it. Check OPENCODE_SERVER_PASSWORD and OPENCODE_SERVER_USERNAME, or OC_AUTH if it is set."));
            skip(GENERATION, MODEL, EVENTS);
            checkWorkspacesAlone();
        } else if (refusal.is(Failure.Kind.UPSTREAM_TOO_OLD)) {
            reportAndSkipRest(Finding.fail(REACHABLE, Daemon.tooOld(endpoint, refusal.failure())));
        } else {
            String cure = settings.external() == null
                    ? "Restart ocbridge, which replaces it, or set OPENCODE_BASE_URL."
                    : "Start `opencode serve`, or correct OPENCODE_BASE_URL.";
            reportAndSkipRest(Finding.fail(
                    REACHABLE,
                    "No OpenCode answers at %s: %s. %s".formatted(endpoint.url(), refusal.getMessage(), cure)));
        }
    }

    private void reportAndSkipRest(Finding why) {
        report.accept(why);
        skip(PASSWORD, GENERATION, MODEL, EVENTS);
        checkWorkspacesAlone();
    }

    private void checkWorkspacesAlone() {
        String workspace = settings.core().workspace();
        if (workspace == null) {
            skip(WORKSPACE);
        } else {
            report.accept(Finding.of(WORKSPACE, () -> checkWorkspaces(workspace)));
        }
    }

    private void skip(String... checks) {
        Stream.of(checks).forEach(check -> report.accept(Finding.skip(check, "needs OpenCode")));
    }

    private String checkModel(Agent openCode) {
        String folder = settings.core().workspace();
        ModelRef chosen = settings.core().model();
        String logIn = "`%s auth login`"
                .formatted(
                        settings.external() == null
                                ? ManagedOpenCode.program(settings.data().openCode(), settings.childEnvironment())
                                : "opencode");
        try {
            if (chosen == null && !openCode.require(ModelChoice.class).hasUsableModel(folder)) {
                throw new SetupException(
                        "OpenCode has no usable model. Run %s and restart it; OPENCODE_MODEL then picks one."
                                .formatted(logIn));
            }
            if (chosen != null
                    && !openCode.require(ModelChoice.class).models(folder).contains(chosen)) {
                throw new SetupException(
                        "OpenCode does not offer OPENCODE_MODEL (%s). Choose one from `opencode models`, or run %s."
                                .formatted(chosen, logIn));
            }
            return chosen == null ? "OpenCode's default" : chosen.toString();
        } catch (BridgeException e) {
            throw new SetupException(
                    "OpenCode does not list its models: %s. Check OPENCODE_WORKSPACE and OpenCode's log."
                            .formatted(e.getMessage()),
                    e);
        }
    }

    private Finding events(OpenCodeClient client) {
        if (!settings.core().events()) {
            return Finding.skip(EVENTS, "off, by OPENCODE_EVENTS");
        }
        CompletableFuture<Finding> outcome = new CompletableFuture<>();
        try (PooledScheduler scheduler = new PooledScheduler("doctor", 1);
                EventStream stream = new EventStream(
                        client, scheduler, TIMEOUT, event -> outcome.complete(Finding.ok(EVENTS, "delivers events")))) {
            stream.start();
            Finding silent = Finding.fail(
                    EVENTS,
                    "No event came. Turn off buffering in any proxy at OPENCODE_BASE_URL, or set OPENCODE_EVENTS=false to poll only.");
            return outcome.completeOnTimeout(silent, TIMEOUT.toSeconds(), TimeUnit.SECONDS)
                    .join();
        }
    }

    private String folderOf(Agent openCode) {
        try {
            return openCode.require(SessionListing.class).folder(settings.core().workspace());
        } catch (BridgeException e) {
            throw new SetupException(
                    "OpenCode cannot open its folder: %s. Set OPENCODE_WORKSPACE to a folder on its machine."
                            .formatted(e.getMessage()),
                    e);
        }
    }

    private String checkWorkspaces(String workspace) {
        new Workspaces(settings).check(Path.of(workspace));
        return workspace
                + (Files.exists(Path.of(workspace))
                        ? " holds neither .env nor DATA_DIR"
                        : " is not on this machine, or not yet");
    }
}
