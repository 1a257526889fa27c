package ocbridge.daemon.cli;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import ocbridge.common.conversation.SessionTable;
import ocbridge.common.text.Json;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "sessions", description = "Show the session table, whether or not the daemon is running.")
public final class SessionsCommand implements Runnable {
    @Option(names = "--json", description = "Print a JSON array.")
    private boolean json;

    @Override
    public void run() {
        List<SessionTable.Entry> entries = new Admin(System.getenv()).sessions();
        if (json) {
            System.out.println(Json.write(entries));
            return;
        }
        Table table = new Table("ID", "KIND", "ROOM OR TURTLE", "SESSION", "STATE", "TURNS", "LAST USE");
        for (SessionTable.Entry entry : entries) {
            table.add(
                    entry.id(),
                    entry.kind(),
                    entry.name(),
                    requireNonNullElse(entry.sessionId(), "-"),
                    entry.state(),
                    entry.turns(),
                    entry.lastUsedAt());
        }
        System.out.println(table);
    }
}
