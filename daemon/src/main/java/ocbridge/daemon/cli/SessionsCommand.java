package ocbridge.daemon.cli;

import java.time.InstantSource;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import ocbridge.common.action.SessionTable;
import ocbridge.common.conversation.ConversationId;
import ocbridge.common.settings.SetupException;
import ocbridge.common.storage.Database;
import ocbridge.common.text.Json;
import ocbridge.common.text.Texts;
import ocbridge.console.api.ScriptRoutes;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "sessions", description = "Show the session table, whether or not the daemon is running.")
public final class SessionsCommand implements Runnable {
    private static final String ID = "The row's ID in the table.";
    private static final String[] COLUMNS = {
        "ID", "KIND", "ROOM OR TURTLE", "SESSION", "STATE", "TURNS", "COST", "LAST USE", "BACKEND"
    };

    @Option(names = "--json", description = "Print JSON.", scope = CommandLine.ScopeType.INHERIT)
    private boolean json;

    @Override
    public void run() {
        AdminAccess admin = new AdminAccess(System.getenv());
        List<SessionTable.Entry> entries = admin.hasData()
                ? admin.call(
                        database -> sessionTable(database).entries("", Integer.MAX_VALUE, 0),
                        daemon -> List.of(daemon.get(SessionTable.Entry[].class, "sessions")))
                : List.of();
        System.out.println(json ? Json.write(entries) : table(entries));
    }

    @Command(name = "show", description = "Show one conversation with its latest turns and decisions.")
    void show(@Parameters(paramLabel = "ID", description = ID) long id) {
        SessionTable.Details details = details(id);
        Table turns = new Table("TURN", "STATE", "FAILURE", "COST", "ACCEPTED", "ENDED", "PROMPTED BY");
        details.turns()
                .forEach(turn -> turns.add(
                        turn.id(),
                        turn.state(),
                        orDash(turn.failure()),
                        dollars(turn.cost()),
                        turn.createdAt(),
                        orDash(turn.endedAt()),
                        orDash(turn.promptedBy())));
        SessionTable.Entry row = details.conversation();
        System.out.println(
                json
                        ? Json.write(details)
                        : "%s%n%nAddress  %s%nFolder   %s%nModel    %s%n%n%s%s"
                                .formatted(
                                        table(List.of(row)),
                                        orDash(row.address()),
                                        orDash(details.directory()),
                                        orDash(row.model()),
                                        turns,
                                        decisions(details.decisions())));
    }

    private static String decisions(List<SessionTable.PastDecision> decisions) {
        Table table = new Table("REQUEST", "KIND", "RESOLUTION", "ASKED", "DECIDED BY");
        decisions.forEach(decision -> table.add(
                "#" + decision.number(),
                decision.kind(),
                decision.resolution(),
                decision.askedAt(),
                orDash(decision.decidedBy())));
        return decisions.isEmpty() ? "" : "%n%n%s".formatted(table);
    }

    private static SessionTable sessionTable(Database database) {
        return new SessionTable(database, InstantSource.system());
    }

    @Command(name = "stop", description = "Stop a conversation's turn, and drop the prompts that wait.")
    void stop(@Parameters(paramLabel = "ID", description = ID) long id) {
        act(id, "stop", "Stopped whatever was running in", database -> requireIdle(details(database, id)));
    }

    @Command(name = "prompt", description = "Send a prompt to a conversation, which shows it and its answer.")
    void prompt(
            @Parameters(index = "0", paramLabel = "ID", description = ID) long id,
            @Parameters(index = "1..*", arity = "1..*", paramLabel = "TEXT") List<String> words,
            @Option(
                            names = "--key",
                            paramLabel = "KEY",
                            description = "The same key runs once, however often it is sent.")
                    @Nullable
                    String key) {
        ScriptRoutes.Accepted accepted = new AdminAccess(System.getenv())
                .daemon()
                .post(
                        ScriptRoutes.Accepted.class,
                        new ScriptRoutes.Wanted(String.join(" ", words), key),
                        "sessions",
                        Long.toString(id),
                        "prompt");
        System.out.println(
                json
                        ? Json.write(accepted)
                        : "%s turn %d (%s)."
                                .formatted(
                                        accepted.repeated() ? "That key has already run, as" : "Accepted as",
                                        accepted.turn(),
                                        accepted.state()));
    }

    @Command(name = "forget", description = "Delete an idle conversation's row. Its session stays with the agent.")
    void forget(@Parameters(paramLabel = "ID", description = ID) long id) {
        act(id, "forget", "Forgot", database -> {
            SessionTable.Details last = requireIdle(details(database, id));
            if (!sessionTable(database).deleteIfIdle(new ConversationId(id))) {
                throw new SetupException("It still waits for a background job. Start the daemon, and reset it first.");
            }
            System.err.println("The daemon is not running, so its users are not told.");
            return last;
        });
    }

    private void act(long id, String action, String done, Function<Database, SessionTable.Details> offline) {
        SessionTable.Details details = new AdminAccess(System.getenv())
                .call(
                        offline,
                        daemon -> daemon.post(
                                SessionTable.Details.class, Map.of(), "sessions", Long.toString(id), action));
        System.out.println(
                json
                        ? Json.write(details)
                        : "%s %d (%s)."
                                .formatted(
                                        done, id, orDash(details.conversation().name())));
    }

    private static SessionTable.Details details(long id) {
        return new AdminAccess(System.getenv())
                .call(
                        database -> details(database, id),
                        daemon -> daemon.get(SessionTable.Details.class, "sessions", Long.toString(id)));
    }

    private static SessionTable.Details details(Database database, long id) {
        return sessionTable(database)
                .details(new ConversationId(id))
                .orElseThrow(() -> new SetupException("No conversation has that id."));
    }

    private static SessionTable.Details requireIdle(SessionTable.Details details) {
        if (!details.conversation().state().equals("idle")) {
            throw new SetupException(
                    "It has an unfinished turn, which only a running daemon can stop. Start the daemon first, or run this with the active one's DATA_DIR.");
        }
        return details;
    }

    private static Table table(List<SessionTable.Entry> entries) {
        boolean showsBackends =
                entries.stream().anyMatch(entry -> entry.furtherBackend().isPresent());
        int columns = showsBackends ? COLUMNS.length : COLUMNS.length - 1;
        Table table = new Table(Arrays.copyOf(COLUMNS, columns));
        for (SessionTable.Entry entry : entries) {
            Object[] cells = {
                entry.id(),
                entry.kind(),
                entry.name(),
                orDash(entry.sessionId()),
                entry.state(),
                entry.turns(),
                dollars(entry.cost()),
                entry.lastUsedAt(),
                orDash(entry.backend())
            };
            table.add(Arrays.copyOf(cells, columns));
        }
        return table;
    }

    private static String dollars(double cost) {
        return String.format(Locale.ROOT, "$%.4f", cost);
    }

    private static String orDash(@Nullable String text) {
        return text == null ? "-" : Texts.oneLine(text, 4096);
    }
}
