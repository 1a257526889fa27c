package ocbridge.daemon;

import io.javalin.util.JavalinException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.function.IntSupplier;
import ocbridge.common.Core;
import ocbridge.common.action.AgentHealth;
import ocbridge.common.agent.BackendName;
import ocbridge.common.agent.Backends;
import ocbridge.common.agent.opencode.Endpoint;
import ocbridge.common.agent.opencode.ServerInfo;
import ocbridge.common.agent.opencode.client.EventStream;
import ocbridge.common.agent.opencode.client.OpenCodeClient;
import ocbridge.common.away.AwayRuns;
import ocbridge.common.concurrent.PooledScheduler;
import ocbridge.common.concurrent.Scheduler;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.failure.Failure;
import ocbridge.common.settings.Secret;
import ocbridge.common.settings.SetupException;
import ocbridge.common.storage.Database;
import ocbridge.common.storage.DatabaseFile;
import ocbridge.common.turn.TurnStore;
import ocbridge.console.ConsoleSettings;
import ocbridge.console.server.ConsoleServer;
import ocbridge.daemon.awake.SleepInhibitor;
import ocbridge.daemon.away.LocalAwayHost;
import ocbridge.daemon.away.PolicyFile;
import ocbridge.daemon.backup.Backup;
import ocbridge.daemon.data.DataFolder;
import ocbridge.daemon.managed.ManagedOpenCode;
import ocbridge.matrix.MatrixSettings;
import ocbridge.matrix.bridge.MatrixBridge;
import ocbridge.matrix.trixnity.TrixnityClient;
import ocbridge.proxy.ProxyServer;
import ocbridge.proxy.ProxySettings;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Starts the parts in order, and stops those that were started in the reverse order. */
public final class Daemon implements AutoCloseable {
    /** The result of a start. {@code openCode} is null if that is down, {@code proxyPort} if the proxy is off. */
    public record Serving(
            AgentHealth agent,
            @Nullable ServerInfo openCode,
            @Nullable Integer proxyPort,
            @Nullable MatrixBridge matrix,
            HttpUrl signInLink) {}

    private static final Logger LOG = LoggerFactory.getLogger(Daemon.class);
    private static final Duration CALL_TIMEOUT = Duration.ofSeconds(20);

    /** Three of v2's heartbeats. */
    private static final Duration STREAM_SILENCE = Duration.ofSeconds(45);

    private static final int THREADS_PER_UPSTREAM = 12;

    private final Settings settings;
    private final Deque<AutoCloseable> started = new ArrayDeque<>();
    private boolean closed;

    public Daemon(Settings settings) {
        this.settings = settings;
    }

    /** @throws SetupException if it cannot serve; the caller then closes it */
    public Serving start() {
        settings.logging().apply();
        DataFolder data = settings.data();
        closeOnExit(data.tryLock()
                .orElseThrow(() -> new SetupException(
                        "Another ocbridge is using DATA_DIR (%s). Stop it, or give this one another DATA_DIR, other ports and another bot account."
                                .formatted(data.path()))));
        Database database = closeOnExit(DatabaseFile.open(data.path()));
        new Workspaces(settings).prepare();
        Endpoint endpoint = settings.external() == null ? startOwnOpenCode(database) : settings.external();
        OpenCodeClient openCode = closeOnExit(new OpenCodeClient(endpoint, CALL_TIMEOUT));
        ServerInfo server = checkCredentials(openCode, endpoint).orElse(null);

        Scheduler scheduler = closeOnExit(new PooledScheduler("core", THREADS_PER_UPSTREAM));
        Core core = new Core(settings.core(), database, Backends.only(settings.core().openCode(openCode, scheduler)), scheduler);

        PolicyFile policy = PolicyFile.of(settings.awayPolicy(), data);
        policy.writeDefaultIfMissing();
        AwayRuns away = new AwayRuns(
                core,
                database,
                scheduler,
                settings.away(),
                new LocalAwayHost(policy, closeOnExit(new SleepInhibitor(System.getenv())), data.pauses()));
        MatrixBridge matrix = settings.matrix() == null ? null : matrix(core, away, database, settings.matrix());
        EventStream events = settings.core().events()
                ? closeOnExit(new EventStream(openCode, scheduler, STREAM_SILENCE, event -> core.onEvent(BackendName.OPENCODE, event)))
                : null;
        HttpUrl signInLink =
                startConsole(core, away, database, scheduler, new LiveDaemonStatus(events, matrix, scheduler));
        Integer proxyPort = settings.proxy() == null ? null : startProxy(core, database, scheduler, settings.proxy());
        away.start(settings.core().timeouts().poll());
        core.start();
        if (events != null) {
            events.start();
        }
        if (matrix != null) {
            matrix.start();
        }
        return new Serving(core.actions().health(), server, proxyPort, matrix, signInLink);
    }

    private Endpoint startOwnOpenCode(Database database) {
        ManagedOpenCode managed = new Workspaces(settings).managedOpenCode();
        closeOnExit(() -> {
            if (database.isWritable() && !new TurnStore(database, InstantSource.system()).anyUnfinished()) {
                LOG.info("Stopping OpenCode, since no turn is running");
                managed.stop();
            } else {
                LOG.info("Leaving OpenCode running, since a turn is. The next start adopts it");
                managed.leaveRunning();
            }
        });
        return managed.start().endpoint();
    }

    private static Optional<ServerInfo> checkCredentials(OpenCodeClient openCode, Endpoint endpoint) {
        try {
            return Optional.of(openCode.info());
        } catch (BridgeException e) {
            if (e.is(Failure.Kind.UPSTREAM_PASSWORD)) {
                throw new SetupException(
                        "OpenCode at %s refuses our credentials. Check OPENCODE_SERVER_PASSWORD and OPENCODE_SERVER_USERNAME, or OC_AUTH if it is set."
                                .formatted(endpoint.url()),
                        e);
            }
            if (e.is(Failure.Kind.UPSTREAM_TOO_OLD)) {
                throw new SetupException(tooOld(endpoint, e.failure()), e);
            }
            LOG.warn("OpenCode at {} does not answer: {}. Serving all the same", endpoint.url(), e.getMessage());
            return Optional.empty();
        }
    }

    public static String tooOld(Endpoint endpoint, Failure failure) {
        return "The OpenCode at %s is too old (%s). Run `opencode upgrade`, and restart it."
                .formatted(endpoint.url(), failure.detail());
    }

    private MatrixBridge matrix(Core core, AwayRuns away, Database database, MatrixSettings matrix) {
        Scheduler scheduler = closeOnExit(new PooledScheduler("matrix", THREADS_PER_UPSTREAM));
        return closeOnExit(new MatrixBridge(
                core,
                away,
                database,
                settings.core().approvals(),
                matrix,
                new TrixnityClient(matrix.account()),
                scheduler));
    }

    private int startProxy(Core core, Database database, Scheduler scheduler, ProxySettings proxy) {
        int port = listen(
                "PROXY",
                proxy.host(),
                proxy.port(),
                closeOnExit(new ProxyServer(core, database, scheduler, proxy))::start);
        LOG.info("Listening for turtles on {}:{}", proxy.host(), port);
        return port;
    }

    /** Returns a link that signs a browser in, once. */
    private HttpUrl startConsole(
            Core core, AwayRuns away, Database database, Scheduler scheduler, LiveDaemonStatus status) {
        ConsoleSettings console = settings.console();
        Secret token = console.token() == null ? settings.data().adminToken() : console.token();
        Backup backup = new Backup(settings.data(), database);
        ConsoleServer server = closeOnExit(new ConsoleServer(
                core,
                away,
                database,
                scheduler,
                settings.core().approvals(),
                console,
                token,
                status,
                new Workspaces(settings).confinement(),
                backup::writeTo));
        int port = listen("ADMIN", console.host(), console.port(), server::start);
        HttpUrl url = localUrl(console.host(), port);
        settings.data().publishAdminUrl(url);
        return server.signInLink(url);
    }

    private static int listen(String prefix, String host, int port, IntSupplier start) {
        try {
            return start.getAsInt();
        } catch (JavalinException e) {
            throw new SetupException(
                    "Cannot listen on %s:%d: the port is taken, or the address is not this machine's. Stop what holds it, or change %s_PORT or %s_HOST."
                            .formatted(host, port, prefix, prefix),
                    e);
        }
    }

    /** How this machine reaches a server that listens on that address. */
    public static HttpUrl localUrl(String host, int port) {
        boolean everywhere = host.equals("0.0.0.0") || host.equals("::");
        return new HttpUrl.Builder()
                .scheme("http")
                .host(everywhere ? "127.0.0.1" : host)
                .port(port)
                .build();
    }

    private synchronized <T extends AutoCloseable> T closeOnExit(T part) {
        started.push(part);
        if (closed) {
            close();
            throw new SetupException("Stopped while starting.");
        }
        return part;
    }

    @Override
    public synchronized void close() {
        closed = true;
        while (!started.isEmpty()) {
            try {
                started.pop().close();
            } catch (Exception e) {
                LOG.warn("A part did not stop cleanly", e);
            }
        }
    }
}
