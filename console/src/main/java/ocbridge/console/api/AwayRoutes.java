package ocbridge.console.api;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.javalin.config.RoutesConfig;
import java.nio.file.Files;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import ocbridge.common.action.AgentHealth;
import ocbridge.common.action.Conversations;
import ocbridge.common.actor.Actor;
import ocbridge.common.away.AwayPlanner;
import ocbridge.common.away.AwayReport;
import ocbridge.common.away.AwayRuns;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.conversation.ConversationId;
import ocbridge.common.phrase.Declined;
import ocbridge.common.phrase.Phrase;
import ocbridge.common.storage.Database;
import ocbridge.common.text.Texts;
import ocbridge.console.Parameters;
import ocbridge.console.Refusal;
import org.jspecify.annotations.Nullable;

/** Starts unattended runs, and tells how they stand. A run's id is its row's in the session table. */
public record AwayRoutes(Database database, Conversations conversations, AwayRuns away, AgentHealth health) {
    /**
     * @param key the same one again gives the same run
     * @param room the one to report to: its Matrix id, its id in the session table, or its name
     */
    public record StartRequest(
            @Nullable String ticket,
            @Nullable String key,
            @Nullable String project,
            @Nullable String room) {}

    /** @param outcome null while it runs, as are {@code exitStatus} and {@code report} */
    public record RunStatus(
            long id,
            String activity,
            @Nullable String outcome,
            @Nullable Integer exitStatus,
            @Nullable String report) {}

    public record Checked(String folder, int allowedCommands) {}

    public void addTo(RoutesConfig routes) {
        routes.post("/api/away", context -> {
            StartRequest request = Parameters.json(context, StartRequest.class);
            context.status(202).json(statusOf(begin(request)));
        });
        routes.post("/api/away/check", context -> {
            StartRequest request = Parameters.json(context, StartRequest.class);
            AwayPlanner.Plan plan = plan(request, requireNonNullElse(request.ticket(), "check"));
            away.requireFree(plan.folder());
            if (!health.hasUsableModel(
                    requireNonNull(plan.choices().backend()),
                    Files.isDirectory(plan.folder())
                            ? plan.folder().toString()
                            : plan.choices().project())) {
                throw new Refusal(
                        400,
                        "OpenCode has no usable model. Run `opencode auth login`.",
                        "OpenCode n’a aucun modèle utilisable. Lancez `opencode auth login`.");
            }
            context.json(new Checked(
                    plan.folder().toString(), plan.policy().commands().size()));
        });
        routes.get("/api/away/{id}", context -> context.json(statusOf(new ConversationId(Parameters.id(context)))));
        routes.post(
                "/ui/away",
                context -> context.status(201)
                        .header(
                                "Location",
                                "/sessions/"
                                        + begin(new StartRequest(
                                                Parameters.field(context, "ticket"),
                                                Parameters.field(context, "key"),
                                                Parameters.field(context, "project"),
                                                Parameters.field(context, "room")))));
    }

    private AwayPlanner.Plan plan(StartRequest request, String ticket) {
        return away.planner()
                .plan(Actor.ADMIN, room(request).orElse(null), requireNonNullElse(request.project(), ""), ticket);
    }

    private Optional<Conversation> room(StartRequest request) {
        return Optional.ofNullable(request.room())
                .map(String::strip)
                .filter(typed -> !typed.isEmpty())
                .map(typed -> {
                    List<Conversation> rooms = conversations.all(Conversation.Kind.ROOM).stream()
                            .filter(room -> room.address().equals(typed)
                                    || room.id().toString().equals(typed)
                                    || room.name().equalsIgnoreCase(typed))
                            .toList();
                    if (rooms.size() != 1) {
                        throw new Declined(Phrase.AWAY_NO_SUCH_ROOM, Texts.oneLine(typed, 200));
                    }
                    return rooms.get(0);
                });
    }

    private ConversationId begin(StartRequest request) {
        String key = Parameters.key(
                requireNonNullElse(request.key(), UUID.randomUUID().toString()));
        ConversationId id = conversations
                .find(Conversation.Kind.AWAY, key)
                .map(Conversation::id)
                .orElseGet(() -> away.begin(
                        Actor.ADMIN,
                        plan(request, requireNonNullElse(request.ticket(), "")),
                        key,
                        room(request).map(Conversation::id).orElse(null)));
        database.flush();
        return id;
    }

    private RunStatus statusOf(ConversationId id) {
        AwayReport report = away.find(id)
                .orElseThrow(() -> new Refusal(404, "No away run has that id."))
                .report();
        return report == null
                ? new RunStatus(id.value(), away.activity(id), null, null, null)
                : new RunStatus(
                        id.value(),
                        "",
                        report.ending().name().toLowerCase(Locale.ROOT),
                        report.ending().exitStatus(),
                        report.markdown(away.limits().language()));
    }
}
