package ocbridge.console.server;

import static java.util.Objects.requireNonNullElse;

import io.javalin.Javalin;
import io.javalin.config.RoutesConfig;
import io.javalin.json.JavalinJackson;
import java.io.OutputStream;
import java.util.function.Consumer;
import ocbridge.common.Core;
import ocbridge.common.action.Actions;
import ocbridge.common.action.Conversations;
import ocbridge.common.action.ProjectFolders;
import ocbridge.common.agent.ApprovalMode;
import ocbridge.common.away.AwayRuns;
import ocbridge.common.concurrent.PooledScheduler;
import ocbridge.common.concurrent.Scheduler;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.feature.Features;
import ocbridge.common.settings.Secret;
import ocbridge.common.storage.Database;
import ocbridge.common.text.Json;
import ocbridge.common.token.TurtleTokens;
import ocbridge.common.turtle.TurtleControl;
import ocbridge.common.workspace.Confinement;
import ocbridge.console.ConsoleSettings;
import ocbridge.console.DaemonStatus;
import ocbridge.console.access.AccessGuard;
import ocbridge.console.access.Logins;
import ocbridge.console.access.RequestBodies;
import ocbridge.console.api.AwayRoutes;
import ocbridge.console.api.Health;
import ocbridge.console.api.HealthWatch;
import ocbridge.console.api.Metrics;
import ocbridge.console.api.ScriptRoutes;
import ocbridge.console.api.SessionRoutes;
import ocbridge.console.api.TokenRoutes;
import ocbridge.console.chat.ChatActivity;
import ocbridge.console.chat.ChatRoutes;
import ocbridge.console.chat.ConsoleTransport;
import ocbridge.console.chat.DecisionRoutes;
import ocbridge.console.chat.StoredChat;
import ocbridge.console.composer.BackendRoutes;
import ocbridge.console.composer.ChoiceRoutes;
import ocbridge.console.composer.PromptRoutes;
import ocbridge.console.composer.RetryRoutes;
import ocbridge.console.files.EditorRoutes;
import ocbridge.console.files.FileRoutes;
import ocbridge.console.files.PreviewRoutes;
import ocbridge.console.live.LivePages;
import ocbridge.console.page.Assets;
import ocbridge.console.page.OverviewRoutes;
import ocbridge.console.page.Pages;
import ocbridge.console.review.ChangeRoutes;
import ocbridge.console.review.HistoryRoutes;
import ocbridge.console.routine.RoutinePage;
import ocbridge.console.terminal.TerminalRoutes;
import ocbridge.console.terminal.Terminals;
import ocbridge.console.thread.OutputRoutes;
import ocbridge.console.turtle.TurtlePage;
import ocbridge.console.usage.UsagePage;
import okhttp3.HttpUrl;
import org.eclipse.jetty.util.thread.QueuedThreadPool;

/** The admin's port: the pages, the routes for scripts, and the command line's way to a running daemon. */
public final class ConsoleServer implements AutoCloseable {
    private final ConsoleSettings settings;

    private final Logins logins;
    private final LivePages pages;
    /** Apart from the engine's threads, which pages must not use up while the agent is frozen. */
    private final PooledScheduler transcriptReaders = new PooledScheduler("console-reads", 4);

    private final Terminals terminals;
    private final Javalin server;

    public ConsoleServer(
            Core core,
            Features features,
            Database database,
            Scheduler scheduler,
            ApprovalMode approvals,
            ConsoleSettings settings,
            Secret token,
            DaemonStatus status,
            Confinement confinement,
            Consumer<OutputStream> backup) {

        this.settings = settings;

        logins = new Logins(database, scheduler, token);
        core.attach(
                Conversation.Kind.CONSOLE, new ConsoleTransport(core.actions().conversations(), approvals));
        AccessGuard guard = new AccessGuard(logins, settings);
        pages = new LivePages(guard);
        database.onWrite(pages::wakeAll);
        logins.onSignOut(pages::signedOut);
        terminals = new Terminals(confinement, logins::isSignedIn, scheduler);
        server = Javalin.create(config -> {
            config.startup.showJavalinBanner = false;
            config.startup.showOldJavalinVersionWarning = false;
            config.startup.startupWatcherEnabled = false;
            config.jsonMapper(new JavalinJackson(Json.MAPPER, false));
            config.jetty.threadPool = new QueuedThreadPool(16, 3);
            config.jetty.modifyServer(jetty -> jetty.setHandler(RequestBodies.bufferingHandler(guard)));
            addSignIn(config.routes, guard);
            addRoutes(config.routes, core, features, database, scheduler, status);
            if (settings.terminal()) {
                Actions actions = core.actions();
                new TerminalRoutes(terminals, guard, actions.conversations(), actions.folders()).addTo(config.routes);
            }
            config.routes.post(
                    "/api/backup",
                    context ->
                            backup.accept(context.contentType("application/zip").outputStream()));
            ErrorResponses.addTo(config.routes);
        });
    }

    private static void addSignIn(RoutesConfig routes, AccessGuard guard) {
        routes.before(guard::guard);
        routes.before(RequestBodies::requireReadable);
        routes.get("/login", context -> Pages.render(context, "login", AccessGuard.pageAskedFor(context)));
        routes.post("/login", guard::signIn);
        routes.post("/logout", guard::signOut);
        routes.get("/assets/{name}", Assets::serve);
    }

    private void addRoutes(
            RoutesConfig routes,
            Core core,
            Features features,
            Database database,
            Scheduler scheduler,
            DaemonStatus status) {
        Actions actions = core.actions();
        AwayRuns away = features.away();
        TurtleControl turtles = features.turtles();
        Conversations conversations = actions.conversations();
        Health health = new Health(database, actions.health(), status);
        Metrics metrics = new Metrics(database, conversations, actions.deciding(), scheduler, health);
        core.observe(metrics);
        routes.get("/ready", health::serveReadiness);
        routes.get("/metrics", metrics::serve);
        new SessionRoutes(conversations, actions.table(), actions.stopping()).addTo(routes);
        new TokenRoutes(new TurtleTokens(database), conversations, actions.stopping(), scheduler).addTo(routes);
        new AwayRoutes(database, conversations, away, actions.health()).addTo(routes);

        new ScriptRoutes(database, conversations, actions.prompting()).addTo(routes);
        new UsagePage(actions.accounting()).addTo(routes);
        new RoutinePage(features.routines(), conversations).addTo(routes);
        ProjectFolders folders = actions.folders();
        new OverviewRoutes(
                        actions.table(),
                        actions.dailyUsage(),
                        new HealthWatch(health, scheduler, pages::wakeAll),
                        pages,
                        turtles != null)
                .addTo(routes);
        if (turtles != null) {
            new TurtlePage(turtles.holding(), conversations, actions.stopping()).addTo(routes);
        }
        ChatActivity activity = new ChatActivity(pages);
        core.observe(activity);
        core.watch(activity::onEvent);
        StoredChat.Reader chats = new StoredChat.Reader(
                database, conversations, actions.table(), actions.turns(), actions.deciding(), away, turtles != null);
        new ChatRoutes(chats, activity, pages, transcriptReaders, settings.terminal()).addTo(routes);
        new OutputRoutes(conversations, actions.turns()).addTo(routes);
        new PromptRoutes(database, conversations, actions.prompting(), actions.choosing(), actions.attaching(), folders)
                .addTo(routes);
        new RetryRoutes(database, conversations, actions.retrying()).addTo(routes);
        new BackendRoutes(conversations, actions.routing()).addTo(routes);
        new ChoiceRoutes(
                        actions.routing(),
                        conversations,
                        actions.choosing(),
                        folders,
                        actions.attaching().limits())
                .addTo(routes);
        new DecisionRoutes(actions.deciding()).addTo(routes);
        new ChangeRoutes(
                        database,
                        conversations,
                        actions.table(),
                        actions.branching(),
                        actions.reviewing(),
                        actions.status(),
                        actions.prompting())
                .addTo(routes);
        new HistoryRoutes(conversations, actions.table(), actions.sessions(), actions.resuming(), scheduler)
                .addTo(routes);
        new EditorRoutes(conversations, folders).addTo(routes);
        new FileRoutes(conversations, folders).addTo(routes);
        new PreviewRoutes(conversations, folders).addTo(routes);
    }

    /** Returns the port. */
    public int start() {
        return server.start(settings.host(), settings.port()).port();
    }

    /** The code is in the fragment, which a browser sends to nobody and a link preview does not use up. */
    public HttpUrl signInLink(HttpUrl local) {
        return requireNonNullElse(settings.publicUrl(), local)
                .newBuilder()
                .encodedPath("/login")
                .fragment(logins.newCode())
                .build();
    }

    @Override
    public void close() {
        pages.close();
        transcriptReaders.close();
        terminals.close();
        server.stop();
    }
}
