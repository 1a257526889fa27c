package ocbridge.daemon;

import io.javalin.util.JavalinException;
import java.io.OutputStream;
import java.util.function.Consumer;
import java.util.function.IntSupplier;
import ocbridge.common.Core;
import ocbridge.common.action.AgentHealth;
import ocbridge.common.action.Routing;
import ocbridge.common.actor.Roles;
import ocbridge.common.agent.opencode.Endpoint;
import ocbridge.common.agent.opencode.ServerInfo;
import ocbridge.common.away.AwayRuns;
import ocbridge.common.concurrent.PooledScheduler;
import ocbridge.common.concurrent.Scheduler;
import ocbridge.common.failure.Failure;
import ocbridge.common.feature.Features;
import ocbridge.common.schedule.Routines;
import ocbridge.common.settings.Secret;
import ocbridge.common.settings.SetupException;
import ocbridge.common.storage.Database;
import ocbridge.common.storage.DatabaseFile;
import ocbridge.common.storage.Lease;
import ocbridge.common.storage.Postgres;
import ocbridge.common.storage.StoredFiles;
import ocbridge.common.turtle.TurtleControl;
import ocbridge.console.ConsoleSettings;
import ocbridge.console.server.ConsoleServer;
import ocbridge.console.server.StandbyServer;
import ocbridge.daemon.awake.SleepInhibitor;
import ocbridge.daemon.away.LocalAwayHost;
import ocbridge.daemon.away.PolicyFile;
import ocbridge.daemon.backup.Backup;
import ocbridge.daemon.backup.PostgresBackup;
import ocbridge.daemon.data.DataFolder;
import ocbridge.matrix.MatrixSettings;
import ocbridge.matrix.bridge.MatrixBridge;
import ocbridge.matrix.trixnity.TrixnityClient;
import ocbridge.proxy.McpServer;
import ocbridge.proxy.ProxyServer;
import ocbridge.proxy.ProxySettings;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Starts the parts in order, and stops those that were started in the reverse order. */
public final class Daemon implements AutoCloseable {
    /** The result of a start. {@code openCode} is null if that is down or was not asked, {@code proxyPort} if the proxy is off. */
    public record Serving(
            AgentHealth agent,
            Routing routing,
            @Nullable ServerInfo openCode,
            @Nullable Integer proxyPort,
            @Nullable MatrixBridge matrix,
            HttpUrl signInLink) {}

    private static final Logger LOG = LoggerFactory.getLogger(Daemon.class);

    static final int THREADS_PER_UPSTREAM = 12;

    /** EX_TEMPFAIL, so that a service manager starts it again. */
    private static final int REPLACED_STATUS = 75;

    private final Settings settings;
    private final StartedParts parts = new StartedParts();

    public Daemon(Settings settings) {
        this.settings = settings;
    }

    /** @throws SetupException if it cannot serve; the caller then closes it */
    public Serving start() {
        settings.logging().apply();
        DataFolder data = settings.data();
        parts.closeOnExit(data.tryLock()
                .orElseThrow(() -> new SetupException(
                        "Another ocbridge is using DATA_DIR (%s). Stop it, or give this one another DATA_DIR, other ports and another bot account."
                                .formatted(data.path()))));
        Database database = settings.postgres() == null ? openFile(data) : becomeActive(settings.postgres());
        new Workspaces(settings).prepare();
        Scheduler scheduler = parts.closeOnExit(new PooledScheduler("core", THREADS_PER_UPSTREAM));
        BackendWiring backends = new BackendWiring(settings, database, parts);
        Core core = new Core(
                settings.core(),
                database,
                backends.build(scheduler),
                new Workspaces(settings).confinement(),
                scheduler);

        PolicyFile policy = PolicyFile.of(settings.awayPolicy(), data);
        policy.writeDefaultIfMissing();
        AwayRuns away = new AwayRuns(
                core,
                database,
                scheduler,
                settings.away(),
                new LocalAwayHost(policy, parts.closeOnExit(new SleepInhibitor(System.getenv())), data.pauses()));
        Routines routines = new Routines(
                core,
                away,
                settings.matrix() == null ? Roles.NOBODY : settings.matrix().roles(),
                database,
                scheduler,
                settings.core().zone());
        Features features = new Features(away, routines, startTurtleControl(core, database, scheduler));
        MatrixBridge matrix = settings.matrix() == null ? null : matrix(core, features, database, settings.matrix());
        HttpUrl signInLink = startConsole(
                core,
                features,
                database,
                scheduler,
                new LiveDaemonStatus(settings.core().events(), backends::openCodeEvents, matrix, scheduler));
        Integer proxyPort =
                settings.proxy() == null ? null : startProxy(core, features, database, scheduler, settings.proxy());
        away.start(settings.core().timeouts().poll());
        core.start();
        backends.start(core::onEvent);
        if (matrix != null) {
            matrix.start();
        }
        routines.start();
        return new Serving(
                core.actions().health(),
                core.actions().routing(),
                backends.openCodeInfo().orElse(null),
                proxyPort,
                matrix,
                signInLink);
    }

    private Database openFile(DataFolder data) {
        if (settings.ignoresDatabaseUrl()) {
            LOG.warn(DataFolder.URL_IGNORED);
        }
        return parts.closeOnExit(DatabaseFile.open(data.path()));
    }

    /** Waits as a standby for as long as another daemon is active. */
    private Database becomeActive(Postgres postgres) {
        ConsoleSettings console = settings.console();
        settings.data().withdrawAdminUrl();
        Lease lease;
        try (StandbyServer standby = new StandbyServer()) {
            lease = parts.closeOnExit(Lease.acquire(
                    postgres,
                    () -> {
                        settings.data().markAsOnPostgres();
                        listen("ADMIN", console.host(), console.port(), () -> standby.start(console));
                        LOG.info("Waiting as a standby: another daemon is active on {}", postgres);
                    },
                    Daemon::giveWay));
        }
        LOG.info("This daemon is now the active one on {}", postgres);
        settings.data().markAsOnPostgres();
        settings.data().shareAdminToken(new StoredFiles(postgres));
        return lease.database();
    }

    /** Not an orderly stop, which would act. */
    private static void giveWay() {
        LOG.error(
                "Another daemon has taken over the database, so this one ends. Started again, it waits as a standby.");
        Runtime.getRuntime().halt(REPLACED_STATUS);
    }

    public static String tooOld(Endpoint endpoint, Failure failure) {
        return "The OpenCode at %s is too old (%s). Run `opencode upgrade`, and restart it."
                .formatted(endpoint.url(), failure.detail());
    }

    private MatrixBridge matrix(Core core, Features features, Database database, MatrixSettings matrix) {
        Scheduler scheduler = parts.closeOnExit(new PooledScheduler("matrix", THREADS_PER_UPSTREAM));
        return parts.closeOnExit(new MatrixBridge(
                core,
                features,
                database,
                settings.core().approvals(),
                matrix,
                new TrixnityClient(matrix.account()),
                scheduler));
    }

    private int startProxy(Core core, Features features, Database database, Scheduler scheduler, ProxySettings proxy) {
        int port = listen(
                "PROXY",
                proxy.host(),
                proxy.port(),
                parts.closeOnExit(new ProxyServer(core, features.turtles(), database, scheduler, proxy))::start);
        LOG.info("Listening for turtles on {}:{}", proxy.host(), port);
        return port;
    }

    private @Nullable TurtleControl startTurtleControl(Core core, Database database, Scheduler scheduler) {
        Integer port = settings.proxy() == null ? null : settings.proxy().mcpPort();
        if (port == null) {
            return null;
        }
        // Apart from the core's threads, which a frozen agent may hold while a turtle must hear its stop.
        Scheduler wakeUps = parts.closeOnExit(new PooledScheduler("turtle-orders", 2));
        TurtleControl control = TurtleControl.attach(core, database, scheduler, wakeUps::execute, McpServer.url(port));
        try {
            parts.closeOnExit(new McpServer(control.calls())).start(port);
        } catch (JavalinException e) {
            throw new SetupException(
                    "Cannot listen on %s:%d: the port is taken. Stop what holds it, or change TURTLE_MCP_PORT."
                            .formatted(McpServer.HOST, port),
                    e);
        }
        return control;
    }

    /** Returns a link that signs a browser in, once. */
    private HttpUrl startConsole(
            Core core, Features features, Database database, Scheduler scheduler, LiveDaemonStatus status) {
        ConsoleSettings console = settings.console();
        Secret token = console.token() == null ? settings.data().adminToken() : console.token();
        Consumer<OutputStream> backup = settings.postgres() == null
                ? new Backup(settings.data(), database)::writeTo
                : new PostgresBackup(settings.data(), settings.postgres())::writeTo;
        ConsoleServer server = parts.closeOnExit(new ConsoleServer(
                core,
                features,
                database,
                scheduler,
                settings.core().approvals(),
                console,
                token,
                status,
                new Workspaces(settings).confinement(),
                backup));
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

    @Override
    public void close() {
        parts.close();
    }
}
