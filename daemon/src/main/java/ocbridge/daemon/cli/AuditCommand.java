package ocbridge.daemon.cli;

import static java.util.Objects.requireNonNullElse;

import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import ocbridge.common.request.AuditLog;
import ocbridge.common.text.Json;
import ocbridge.common.text.Texts;
import ocbridge.console.usage.UsagePage;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "audit", description = "List who allowed or denied which command in the last 90 days, newest first.")
public final class AuditCommand implements Runnable {
    private static final int MAX_CELL = 4096;

    @Option(names = "--json", description = "Print a JSON array.")
    private boolean json;

    @Override
    public void run() {
        AdminAccess admin = new AdminAccess(System.getenv());
        List<AuditLog.Entry> entries = admin.hasData()
                ? admin.call(
                        database -> new AuditLog(database, InstantSource.system()).page(0, Integer.MAX_VALUE),
                        AuditCommand::fetch)
                : List.of();
        Table table = new Table("WHEN", "DECISION", "DECIDED BY", "PROMPTED BY", "CONVERSATION", "ACTION", "SUBJECT");
        entries.forEach(entry -> table.add(
                entry.at(),
                entry.decision(),
                requireNonNullElse(entry.decidedBy(), "-"),
                requireNonNullElse(entry.promptedBy(), "-"),
                entry.conversationId() + " " + entry.conversation(),
                entry.action(),
                Texts.oneLine(entry.subject(), MAX_CELL)));
        System.out.println(json ? Json.write(entries) : table);
    }

    private static List<AuditLog.Entry> fetch(AdminClient daemon) {
        List<AuditLog.Entry> entries = new ArrayList<>();
        List<AuditLog.Entry> page;
        do {
            long before =
                    entries.isEmpty() ? 0 : entries.get(entries.size() - 1).id();
            page = List.of(daemon.get(AuditLog.Entry[].class, Map.of("before", Long.toString(before)), "audit"));
            entries.addAll(page);
        } while (page.size() == UsagePage.MAX_IN_A_CALL);
        return entries;
    }
}
