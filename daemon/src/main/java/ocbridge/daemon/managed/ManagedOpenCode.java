package ocbridge.daemon.managed;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import ocbridge.common.agent.opencode.Endpoint;
import ocbridge.common.settings.Secret;
import ocbridge.common.settings.SetupException;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps one {@code opencode serve} running: adopts the one that an earlier daemon left, or starts one, and restarts it
 * when it dies. Start it once. {@link #stop} and {@link #leaveRunning} may come from any thread at any time.
 */
public final class ManagedOpenCode {
    /** The user name is {@code opencode}. Both values hold across restarts of OpenCode. */
    public record Access(HttpUrl url, Secret password) {
        public Endpoint endpoint() {
            return new Endpoint(url, Endpoint.basic("opencode", password));
        }
    }

    private static final Logger LOG = LoggerFactory.getLogger(ManagedOpenCode.class);
    private static final Duration POLL = Duration.ofMillis(100);
    private static final Duration LIVENESS_INTERVAL = Duration.ofMillis(500);
    private static final Duration FIRST_BACKOFF = Duration.ofMillis(250);
    private static final Duration MAX_BACKOFF = Duration.ofSeconds(30);
    private static final Duration BACKOFF_RESET_AFTER = Duration.ofMinutes(1);

    private final StateFolder state;
    private final OpenCodeInstaller installation;
    private final Spawner spawner;
    private final Duration startTimeout;
    private final HealthProbe probe = new HealthProbe();
    private final CountDownLatch released = new CountDownLatch(1);
    private @Nullable ServerProcess current;

    /**
     * @param stateFolder a folder for this class alone; it is made owner-only
     * @param environment all that OpenCode inherits, besides its credentials
     * @param sandbox null for none
     */
    public ManagedOpenCode(
            Path stateFolder, Path workspace, Map<String, String> environment, @Nullable Sandbox sandbox) {
        this(stateFolder, workspace, environment, sandbox, Duration.ofSeconds(60));
    }

    /** @param startTimeout how long a server may take to answer */
    ManagedOpenCode(
            Path stateFolder,
            Path workspace,
            Map<String, String> environment,
            @Nullable Sandbox sandbox,
            Duration startTimeout) {
        this.state = new StateFolder(stateFolder.toAbsolutePath());
        this.installation = new OpenCodeInstaller(stateFolder.toAbsolutePath(), Map.copyOf(environment));
        this.spawner = new Spawner(state, workspace.toAbsolutePath(), Map.copyOf(environment), sandbox);
        this.startTimeout = startTimeout;
    }

    /**
     * Returns once OpenCode answers.
     *
     * @throws SetupException if it cannot be made to, or if it is stopped meanwhile
     */
    public Access start() {
        try {
            state.claim();
            spawner.checkSandbox();
            Optional<ServerProcess> adopted = adopt();
            ServerProcess server = adopted.isPresent() ? adopted.get() : startNew();
            Thread supervisor = new Thread(() -> supervise(server), "opencode-supervisor");
            supervisor.setDaemon(true);
            supervisor.start();
            return new Access(server.url(), server.password());
        } catch (IOException e) {
            leaveRunning();
            throw new SetupException("Cannot start OpenCode (" + e + "). Check DATA_DIR's rights and free space.", e);
        } catch (InterruptedException e) {
            leaveRunning();
            Thread.currentThread().interrupt();
            throw new SetupException("Interrupted while starting OpenCode.", e);
        } catch (SetupException e) {
            leaveRunning();
            throw e;
        }
    }

    /** The executable, for advice such as how to log in. It need not be on PATH. */
    public static Path program(Path stateFolder, Map<String, String> environment) {
        return new OpenCodeInstaller(stateFolder, environment).present().orElse(Path.of("opencode"));
    }

    public static boolean isInstalled(Path stateFolder, Map<String, String> environment) {
        return new OpenCodeInstaller(stateFolder, environment).present().isPresent();
    }

    /** The server that a daemon runs or has left running. This does not adopt it. */
    public static Optional<Access> running(Path stateFolder) throws IOException {
        return new StateFolder(stateFolder)
                .savedServer()
                .filter(server -> server.process().isRunning())
                .map(server -> new Access(server.url(), server.password()));
    }

    /** Ends OpenCode and the commands that it runs. Does nothing after {@link #leaveRunning}. */
    public synchronized void stop() {
        released.countDown();
        if (current != null) {
            current.end();
        }
        leaveRunning();
    }

    /** Stops supervising, and leaves OpenCode for the next daemon to adopt. */
    public synchronized void leaveRunning() {
        released.countDown();
        current = null;
        installation.cancel();
        state.release();
    }

    private Optional<ServerProcess> adopt() throws IOException, InterruptedException {
        Optional<ServerProcess> left =
                state.savedServer().filter(server -> server.process().isRunning());
        if (left.isEmpty()) {
            return left;
        }
        ServerProcess server = left.get();
        setCurrent(server);
        if (!server.workspace().equals(spawner.workspace().toString())) {
            LOG.info(
                    "Replacing OpenCode (pid {}): the workspace has changed",
                    server.process().pid());
        } else if (!server.sandbox().equals(spawner.sandboxFingerprint())) {
            LOG.info(
                    "Replacing OpenCode (pid {}): the sandbox has changed",
                    server.process().pid());
        } else if (awaitAnswer(server)) {
            LOG.info("Adopted OpenCode (pid {}) at {}", server.process().pid(), server.url());
            return left;
        } else {
            LOG.warn(
                    "Replacing OpenCode (pid {}): it does not answer",
                    server.process().pid());
        }
        server.end();
        return Optional.empty();
    }

    private ServerProcess startNew() throws IOException, InterruptedException {
        Path program = installation.program();
        ServerProcess server = spawn(program, freePort(), Secret.generate("oc"));
        if (awaitAnswer(server)) {
            LOG.info("Started {} (pid {}) at {}", program, server.process().pid(), server.url());
            return server;
        }
        String fault = server.process().isRunning()
                ? "did not answer within " + startTimeout.toSeconds() + " s"
                : "exited while starting";
        server.end();
        // Its output is not quoted: a complaint about its configuration may hold API keys.
        throw new SetupException("OpenCode %s. Read %s, or run `%s serve` in %s to see why."
                .formatted(fault, state.log(), program, server.workspace()));
    }

    private boolean awaitAnswer(ServerProcess server) throws InterruptedException {
        long deadline = System.nanoTime() + startTimeout.toNanos();
        while (server.process().isRunning() && System.nanoTime() - deadline < 0 && !releasedWithin(POLL)) {
            if (probe.answers(server)) {
                return true;
            }
        }
        requireSupervising();
        return false;
    }

    private void supervise(ServerProcess first) {
        ServerProcess server = first;
        Duration backoff = FIRST_BACKOFF;
        try {
            while (true) {
                long since = System.nanoTime();
                do {
                    trimLog();
                } while (!releasedWithin(LIVENESS_INTERVAL) && server.process().isRunning());
                if (isReleased()) {
                    return;
                }
                if (System.nanoTime() - since > BACKOFF_RESET_AFTER.toNanos()) {
                    backoff = FIRST_BACKOFF;
                }
                LOG.warn("OpenCode has exited; restarting it in {} ms. See {}", backoff.toMillis(), state.log());
                if (releasedWithin(backoff)) {
                    return;
                }
                server = restart(server);
                backoff = Duration.ofMillis(Math.min(2 * backoff.toMillis(), MAX_BACKOFF.toMillis()));
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** If the restart fails, returns the dead server, so that the supervising loop tries again. */
    private ServerProcess restart(ServerProcess dead) throws InterruptedException {
        try {
            return spawn(installation.program(), dead.port(), dead.password());
        } catch (IOException | SetupException e) {
            LOG.warn("Cannot restart OpenCode: {}", e.getMessage());
            return dead;
        }
    }

    private void trimLog() {
        try {
            state.trimLog();
        } catch (IOException e) {
            LOG.warn("Cannot rotate {}: {}", state.log(), e.toString());
        }
    }

    private synchronized ServerProcess spawn(Path program, int port, Secret password) throws IOException {
        requireSupervising();
        current = spawner.spawn(program, installation.home(), port, password);
        return current;
    }

    private synchronized void setCurrent(ServerProcess server) {
        requireSupervising();
        current = server;
    }

    private void requireSupervising() {
        if (isReleased()) {
            throw new SetupException("ocbridge was stopped while OpenCode was starting.");
        }
    }

    private boolean isReleased() {
        return released.getCount() == 0;
    }

    private boolean releasedWithin(Duration time) throws InterruptedException {
        return released.await(time.toMillis(), TimeUnit.MILLISECONDS);
    }

    private static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }
}
