package ocbridge.proxy;

import io.javalin.Javalin;
import io.javalin.compression.CompressionStrategy;
import io.javalin.config.JavalinConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpResponseException;
import io.javalin.json.JavalinJackson;
import java.io.IOException;
import ocbridge.common.Core;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.failure.Failure;
import ocbridge.common.text.Json;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The turtles' port. */
public final class ProxyServer implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(ProxyServer.class);
    private static final int MAX_THREADS = 48;

    private final ProxySettings settings;
    private final Javalin server;

    public ProxyServer(Core core, ProxySettings settings) {
        this.settings = settings;
        Turtles turtles = new Turtles(core);
        core.attach(Conversation.Kind.TURTLE, turtles);
        TurtleRoutes routes = new TurtleRoutes(core, settings, turtles);
        server = Javalin.create(config -> {
            configure(config);
            config.routes.before(RequestLog::begin);
            config.routes.get("/health", routes::health);
            config.routes.post("/session", routes::newSession);
            config.routes.post("/ask", routes::ask);
            config.routes.exception(HttpResponseException.class, ProxyServer::refuse);
            config.routes.exception(Exception.class, ProxyServer::refuse);
        });
    }

    private static void configure(JavalinConfig config) {
        config.startup.showJavalinBanner = false;
        config.startup.showOldJavalinVersionWarning = false;
        config.startup.startupWatcherEnabled = false;
        config.http.compressionStrategy = CompressionStrategy.NONE;
        config.jsonMapper(new JavalinJackson(Json.MAPPER, false));
        config.requestLogger.http(RequestLog::write);
        QueuedThreadPool threads = new QueuedThreadPool(MAX_THREADS, 4);
        threads.setName("proxy");
        config.jetty.threadPool = threads;
    }

    private static void refuse(Exception failure, Context context) {
        ApiError error = translate(failure);
        RequestLog.note(context, "error", error.code().wireName());
        context.status(error.code().status()).json(error.body());
    }

    private static ApiError translate(Exception failure) {
        if (failure instanceof ApiError error) {
            return error;
        }
        if (failure instanceof BridgeException bridge) {
            if (bridge.failure().isOutage() || bridge.is(Failure.Kind.UPSTREAM_REFUSED)) {
                LOG.warn("A call to OpenCode failed: {}", bridge.getMessage());
            }
            return ApiError.of(bridge.failure().kind());
        }
        if (failure instanceof HttpResponseException) {
            return new ApiError(ErrorCode.NOT_FOUND, "There is no such route; prompts go to POST /ask.");
        }
        if (failure instanceof IOException) {
            return RequestFields.invalid("The body did not arrive whole.");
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
    }
}
