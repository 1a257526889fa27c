package ocbridge.console;

import static java.util.Objects.requireNonNullElse;

import io.javalin.Javalin;
import io.javalin.http.UnauthorizedResponse;
import io.javalin.json.JavalinJackson;
import java.util.Map;
import ocbridge.common.Core;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.conversation.SessionTable;
import ocbridge.common.settings.Secret;
import ocbridge.common.settings.SetupException;
import ocbridge.common.text.Json;
import ocbridge.common.token.TurtleTokens;
import org.eclipse.jetty.util.thread.QueuedThreadPool;

/** Lets the command line reach a running daemon, which alone may open the database. */
public final class ConsoleServer implements AutoCloseable {
    private final ConsoleSettings settings;
    private final Javalin server;

    public ConsoleServer(Core core, ConsoleSettings settings, Secret token) {
        this.settings = settings;
        Secret header = new Secret("Bearer " + token.value());
        SessionTable table = new SessionTable(core.database());
        server = Javalin.create(config -> {
            config.startup.showJavalinBanner = false;
            config.startup.showOldJavalinVersionWarning = false;
            config.startup.startupWatcherEnabled = false;
            config.jsonMapper(new JavalinJackson(Json.MAPPER, false));
            config.jetty.threadPool = new QueuedThreadPool(16, 3);
            config.routes.before(context -> {
                if (!header.matches(requireNonNullElse(context.header("Authorization"), ""))) {
                    throw new UnauthorizedResponse();
                }
            });
            config.routes.get("/api/sessions", context -> context.json(table.entries()));
            TurtleTokens tokens = new TurtleTokens(core.database());
            config.routes.get("/api/tokens", context -> context.json(tokens.list()));
            config.routes.post(
                    "/api/tokens",
                    context -> context.json(tokens.add(
                            context.bodyAsClass(TurtleTokens.Wanted.class),
                            core.scheduler().now())));
            config.routes.post("/api/tokens/{name}/revoke", context -> {
                TurtleTokens.Token revoked = tokens.revoke(context.pathParam("name"));
                core.conversations().busy(Conversation.Kind.TURTLE).stream()
                        .filter(turtle -> turtle.owner().equals(revoked.owner()))
                        .forEach(turtle -> core.turns().stop(turtle.id()));
                context.json(revoked);
            });
            config.routes.exception(
                    SetupException.class,
                    (refusal, context) -> context.status(400).json(Map.of("message", refusal.getMessage())));
        });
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
