package ocbridge.common.request;

import java.time.Duration;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import ocbridge.common.actor.Actor;
import ocbridge.common.agent.Ask;
import ocbridge.common.agent.Session;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.storage.Database;
import ocbridge.common.storage.Retention;
import ocbridge.common.text.Texts;
import org.jspecify.annotations.Nullable;

/** The {@code audit_entry} table: who allowed or denied what, and when. */
public record AuditLog(Database database, InstantSource clock) {
    public static final Retention RETENTION =
            new Retention("audit_entry", "decided_at", "TRUE", Duration.ofDays(90), 100_000);
    private static final int MAX_SUBJECT = 20_000;

    /** The API and {@code ocbridge audit --json} give these fields.
     * @param decision {@code allowed}, {@code always}, {@code denied}, or {@code granted} by an earlier "always"
     * @param subject the command, or what else the action is on
     */
    public record Entry(
            long id,
            String at,
            String decision,
            @Nullable String decidedBy,
            @Nullable String promptedBy,
            long conversationId,
            String conversation,
            String directory,
            String action,
            String subject) {}

    void add(
            Conversation conversation,
            Session session,
            Ask.Permission permission,
            Request.Resolution decision,
            @Nullable Actor decider,
            @Nullable Actor prompter) {
        database.update(
                "INSERT INTO audit_entry (decided_at, decision, decided_by, prompted_by, conversation_id, conversation, directory, action, subject) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                clock.instant(),
                decision,
                decider == null ? null : decider.label(),
                prompter == null ? null : prompter.label(),
                conversation.id().value(),
                conversation.name(),
                session.directory(),
                permission.action(),
                Texts.length(permission.subject()) > MAX_SUBJECT
                        ? Texts.head(permission.subject(), MAX_SUBJECT) + "…"
                        : permission.subject());
    }

    /**
     * Newest first.
     *
     * @param before an entry's id, or 0 to begin at the newest
     */
    public List<Entry> page(long before, int count) {
        return database.list(
                row -> new Entry(
                        row.number("id"),
                        row.instant("decided_at")
                                .truncatedTo(ChronoUnit.SECONDS)
                                .toString(),
                        row.text("decision").toLowerCase(Locale.ROOT),
                        row.optionalText("decided_by").orElse(null),
                        row.optionalText("prompted_by").orElse(null),
                        row.number("conversation_id"),
                        row.text("conversation"),
                        row.text("directory"),
                        row.text("action"),
                        row.text("subject")),
                "SELECT * FROM audit_entry WHERE id < ? ORDER BY id DESC LIMIT ?",
                before == 0 ? Long.MAX_VALUE : before,
                count);
    }
}
