package ocbridge.console.server;

import io.javalin.Javalin;
import io.javalin.json.JavalinJackson;
import ocbridge.common.text.Json;
import ocbridge.console.ConsoleSettings;
import org.eclipse.jetty.util.thread.QueuedThreadPool;

/** Holds the admin's port while another daemon is the active one, and says so to every call. */
public final class StandbyServer implements AutoCloseable {
    record Answer(boolean ready, boolean standby, String message) {}

    private final Javalin server = Javalin.create(config -> {
        config.startup.showJavalinBanner = false;
        config.startup.showOldJavalinVersionWarning = false;
        config.startup.startupWatcherEnabled = false;
        config.jsonMapper(new JavalinJackson(Json.MAPPER, false));
        config.jetty.threadPool = new QueuedThreadPool(8, 2);
        config.routes.before(context -> context.status(503)
                .json(new Answer(false, true, "This daemon is a standby. Another one is active on its database."))
                .skipRemainingHandlers());
    });

    /** Returns the port. */
    public int start(ConsoleSettings settings) {
        return server.start(settings.host(), settings.port()).port();
    }

    @Override
    public void close() {
        server.stop();
    }
}
