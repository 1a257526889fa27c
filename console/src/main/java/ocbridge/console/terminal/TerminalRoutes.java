package ocbridge.console.terminal;

import static java.util.Objects.requireNonNull;

import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.websocket.WsConfig;
import io.javalin.websocket.WsContext;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import ocbridge.common.action.Conversations;
import ocbridge.common.action.ProjectFolders;
import ocbridge.common.conversation.Conversation;
import ocbridge.console.Parameters;
import ocbridge.console.Refusal;
import ocbridge.console.access.AccessGuard;
import ocbridge.console.access.Login;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A post opens a terminal, and a socket shows it. */
public record TerminalRoutes(
        Terminals terminals, AccessGuard guard, Conversations conversations, ProjectFolders folders) {
    private static final Logger LOG = LoggerFactory.getLogger(TerminalRoutes.class);
    private static final String SOCKET_PATH = "/ui/terminals/{terminal}";
    private static final String LOGIN = "terminal.login";
    private static final String SOCKET = "terminal.socket";

    /** Well under the minute after which a reverse proxy closes a silent socket. */
    private static final int PING_SECONDS = 25;

    public void addTo(RoutesConfig routes) {
        guard.logins().onSignOut(terminals::endAllOf);
        routes.post("/ui/sessions/{id}/terminal", this::open);
        routes.wsBeforeUpgrade(SOCKET_PATH, upgrade -> upgrade.attribute(LOGIN, guard.guardSocket(upgrade)));
        routes.ws(SOCKET_PATH, this::serve);
    }

    private void open(Context context) {
        Conversation conversation = Parameters.conversation(context, conversations);
        WindowSize size =
                new WindowSize(Parameters.number(context, "columns", 80), Parameters.number(context, "rows", 24));
        ProjectFolders.Location folder = folders.locate(conversation);
        folders.at(folder).requireLocal();
        Terminals.Key key =
                new Terminals.Key(AccessGuard.login(context), conversation.id(), Path.of(folder.directory()));
        try {
            context.json(Map.of("socket", SOCKET_PATH.replace("{terminal}", terminals.open(key, size))));
        } catch (IOException | LinkageError e) {
            LOG.error("Cannot start a terminal", e);
            throw new Refusal(
                    500,
                    "The shell cannot be started. The daemon's log has the cause.",
                    "Le shell ne peut pas démarrer. Le journal du démon en donne la cause.");
        }
    }

    private void serve(WsConfig events) {
        events.onConnect(context -> {
            Login login = requireNonNull(context.attribute(LOGIN));
            String id = context.pathParam("terminal");
            context.attribute(
                    SOCKET,
                    new TerminalSocket(
                            context.session,
                            offered -> guard.logins().acceptsPageKey(login, offered),
                            () -> terminals.find(login, id)));
        });
        events.onMessage(context -> {
            TerminalSocket socket = socket(context);
            boolean wasAttached = socket.isAttached();
            socket.onText(context.message());
            if (!wasAttached && socket.isAttached()) {
                context.enableAutomaticPings(PING_SECONDS, TimeUnit.SECONDS);
            }
        });
        events.onBinaryMessage(context -> socket(context).onKeys(context.data()));
        events.onClose(context -> {
            context.disableAutomaticPings();
            socket(context).onClose();
        });
    }

    private static TerminalSocket socket(WsContext context) {
        return requireNonNull(context.attribute(SOCKET));
    }
}
