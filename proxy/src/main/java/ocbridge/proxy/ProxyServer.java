package ocbridge.proxy;

import io.javalin.Javalin;
import io.javalin.compression.CompressionStrategy;
import io.javalin.config.JavalinConfig;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import io.javalin.http.HandlerType;
import io.javalin.http.HttpResponseException;
import io.javalin.json.JavalinJackson;
import java.util.List;
import ocbridge.common.Core;
import ocbridge.common.action.Actions;
import ocbridge.common.budget.BudgetSpent;
import ocbridge.common.concurrent.PooledScheduler;
import ocbridge.common.concurrent.Scheduler;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.failure.Failure;
import ocbridge.common.phrase.Declined;
import ocbridge.common.phrase.Language;
import ocbridge.common.storage.Database;
import ocbridge.common.text.Json;
import ocbridge.common.token.TurtleTokens;
import ocbridge.common.turtle.TurtleControl;
import ocbridge.common.turtle.TurtlePhrase;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The HTTP server of the turtle API. */
public final class ProxyServer implements AutoCloseable {
    record Route(HandlerType method, String path, Handler handler) {}

    private static final Logger LOG = LoggerFactory.getLogger(ProxyServer.class);
    private static final int MAX_THREADS = 48;

    private final ProxySettings settings;
    private final QueuedThreadPool threads = new QueuedThreadPool(MAX_THREADS, 4);
    private final PooledScheduler sessionCalls = new PooledScheduler("turtle-sessions", 4);
    private final List<Route> routes;
    private final Javalin server;

    public ProxyServer(
            Core core,
            @Nullable TurtleControl control,
            Database database,
            Scheduler scheduler,
            ProxySettings settings) {
        this.settings = settings;
        threads.setName("proxy");
        Actions actions = core.actions();
        Jobs jobs = new Jobs(database, actions.turns());
        JobUpdates updates = new JobUpdates(database, actions.turns(), scheduler, threads);
        core.attach(Conversation.Kind.TURTLE, new TurtleTransport(settings.tools(), jobs, updates));
        core.listen(updates);
        TurtleAuthenticator authenticator = new TurtleAuthenticator(settings, new TurtleTokens(database));
        JobReader reader = new JobReader(jobs, actions.deciding(), updates, settings.maxReplyChars());
        TurtleConversations turtles = new TurtleConversations(
                database,
                actions.conversations(),
                actions.prompting(),
                actions.turns(),
                settings.tools(),
                jobs,
                control,
                sessionCalls);
        TurtleRoutes turtle =
                new TurtleRoutes(database, actions.health(), scheduler, settings, authenticator, turtles, reader);
        JobRoutes job = new JobRoutes(
                database,
                actions.turns(),
                actions.stopping(),
                actions.deciding(),
                scheduler,
                settings,
                authenticator,
                turtles,
                reader);
        routes = List.of(
                new Route(HandlerType.GET, "/health", turtle::health),
                new Route(HandlerType.GET, "/install.lua", new Installer(settings.publicUrl())::serve),
                new Route(HandlerType.POST, "/session", turtle::newSession),
                new Route(HandlerType.POST, "/ask", turtle::ask),
                new Route(HandlerType.GET, "/ask/{jobId}/status", job::status),
                new Route(HandlerType.POST, "/ask/{jobId}/stop", job::stop),
                new Route(HandlerType.POST, "/ask/{jobId}/answer", job::answer),
                new Route(
                        HandlerType.POST,
                        "/turtle/sync",
                        new SyncRoute(control, authenticator, settings.maxBodyBytes())::sync));
        server = Javalin.create(config -> configure(config, authenticator));
    }

    List<Route> routes() {
        return routes;
    }

    private void configure(JavalinConfig config, TurtleAuthenticator authenticator) {
        config.startup.showJavalinBanner = false;
        config.startup.showOldJavalinVersionWarning = false;
        config.startup.startupWatcherEnabled = false;
        config.http.compressionStrategy = CompressionStrategy.NONE;
        config.jsonMapper(new JavalinJackson(Json.MAPPER, false));
        config.requestLogger.http(RequestLog::write);
        config.jetty.threadPool = threads;
        // Jetty would keep a table of headers for each connection, and every waiting turtle has one.
        config.jetty.modifyHttpConfiguration(http -> http.setHeaderCacheSize(0));
        config.jetty.modifyServer(jetty ->
                jetty.setHandler(RequestBodies.bufferedFor(authenticator::hasValidToken, settings.maxBodyBytes())));
        config.routes.before(RequestLog::begin);
        routes.forEach(route -> config.routes.addHttpHandler(route.method(), route.path(), route.handler()));
        config.routes.exception(HttpResponseException.class, ProxyServer::refuse);
        config.routes.exception(Exception.class, ProxyServer::refuse);
    }

    private static void refuse(Exception failure, Context context) {
        ApiError error = translate(failure);
        RequestLog.note(context, "error", error.code().wireName());
        Long retryAfter = error.body().retryAfter();
        if (retryAfter != null) {
            context.header("Retry-After", retryAfter.toString());
        }
        context.status(error.code().status()).json(error.body());
    }

    private static ApiError translate(Exception failure) {
        if (failure instanceof ApiError error) {
            return error;
        }
        if (failure instanceof BridgeException bridge) {
            ApiError error = ApiError.of(bridge.failure().kind());
            if (error.code().status() == ErrorCode.UPSTREAM_DOWN.status()) {
                LOG.warn("A call to the agent failed: {}", bridge.getMessage());
            }
            return error;
        }
        if (failure instanceof BudgetSpent spent) {
            return ApiError.rateLimited(spent.in(Language.EN), spent.untilItReturns());
        }
        if (failure instanceof Declined declined) {
            return new ApiError(
                    declined.reason().wording() == TurtlePhrase.HELD ? ErrorCode.BUSY : ErrorCode.INVALID_REQUEST,
                    declined.in(Language.EN));
        }
        if (failure instanceof HttpResponseException) {
            return new ApiError(ErrorCode.NOT_FOUND, "There is no such route; prompts go to POST /ask.");
        }
        LOG.error("A request failed", failure);
        return ApiError.of(Failure.Kind.INTERNAL);
    }

    /** Returns the port. */
    public int start() {
        return server.start(settings.host(), settings.port()).port();
    }

    @Override
    public void close() {
        server.stop();
        sessionCalls.close();
    }
}
