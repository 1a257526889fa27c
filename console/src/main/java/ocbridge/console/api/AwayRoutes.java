package ocbridge.console.api;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.javalin.config.RoutesConfig;
import java.util.Locale;
import java.util.UUID;
import ocbridge.common.action.AgentHealth;
import ocbridge.common.action.Conversations;
import ocbridge.common.actor.Actor;
import ocbridge.common.away.AwayReport;
import ocbridge.common.away.AwayRuns;
import ocbridge.common.conversation.Choices;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.conversation.ConversationId;
import ocbridge.common.storage.Database;
import ocbridge.console.Parameters;
import ocbridge.console.Refusal;
import org.jspecify.annotations.Nullable;

/** Starts unattended runs, and tells how they stand. A run's id is its row's in the session table. */
public record AwayRoutes(Database database, Conversations conversations, AwayRuns away, AgentHealth health) {
    /** @param key the same one again gives the same run */
    public record StartRequest(
            @Nullable String ticket, @Nullable String key) {}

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
            context.status(202)
                    .json(statusOf(begin(
                            requireNonNullElse(request.ticket(), ""),
                            request.key() == null ? UUID.randomUUID().toString() : request.key())));
        });
        routes.post("/api/away/check", context -> {
            AwayRuns.Plan plan = away.plan(
                    Choices.NONE,
                    requireNonNullElse(
                            Parameters.json(context, StartRequest.class).ticket(), "check"));
            away.requireFree(plan.folder());
            if (!health.hasUsableModel(
                    requireNonNull(plan.choices().backend()), plan.folder().toString())) {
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
                                        + begin(
                                                Parameters.field(context, "ticket"),
                                                Parameters.field(context, "key"))));
    }

    private ConversationId begin(String ticket, String givenKey) {
        String key = Parameters.key(givenKey);
        ConversationId id = conversations
                .find(Conversation.Kind.AWAY, key)
                .map(Conversation::id)
                .orElseGet(() -> away.begin(Actor.ADMIN, away.plan(Choices.NONE, ticket), key, null));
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
