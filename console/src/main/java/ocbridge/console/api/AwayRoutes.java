package ocbridge.console.api;

import static java.util.Objects.requireNonNullElse;

import io.javalin.config.RoutesConfig;
import java.util.Locale;
import java.util.UUID;
import ocbridge.common.Core;
import ocbridge.common.away.Away;
import ocbridge.common.away.AwayReport;
import ocbridge.common.conversation.Choices;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.conversation.ConversationId;
import ocbridge.common.text.Language;
import ocbridge.console.Parameters;
import ocbridge.console.Refusal;
import org.jspecify.annotations.Nullable;

/** Starts unattended runs, and tells how they stand. A run's id is its row's in the session table. */
public record AwayRoutes(Core core) {
    /** @param key the same one again gives the same run */
    public record Order(@Nullable String ticket, @Nullable String key) {}

    /** @param outcome null while it runs, as are {@code exitStatus} and {@code report} */
    public record Standing(
            long id,
            String activity,
            @Nullable String outcome,
            @Nullable Integer exitStatus,
            @Nullable String report) {}

    public record Checked(String folder, int allowedCommands) {}

    public void addTo(RoutesConfig routes) {
        routes.post("/api/away", context -> {
            Order order = Parameters.json(context, Order.class);
            context.status(202)
                    .json(standing(begin(
                            requireNonNullElse(order.ticket(), ""),
                            order.key() == null ? UUID.randomUUID().toString() : order.key())));
        });
        routes.post("/api/away/check", context -> {
            Away.Plan plan = core.away()
                    .plan(
                            Choices.NONE,
                            requireNonNullElse(
                                    Parameters.json(context, Order.class).ticket(), "check"));
            core.away().requireFree(plan.folder());
            if (!core.openCode().hasUsableModel(plan.folder().toString())) {
                throw new Refusal(400, "OpenCode has no usable model. Run `opencode auth login`.");
            }
            context.json(new Checked(
                    plan.folder().toString(), plan.policy().commands().size()));
        });
        routes.get("/api/away/{id}", context -> context.json(standing(new ConversationId(Parameters.id(context)))));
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
        ConversationId id = core.conversations()
                .find(Conversation.Kind.AWAY, key)
                .map(Conversation::id)
                .orElseGet(() -> core.away().begin(core.away().plan(Choices.NONE, ticket), key, null));
        core.database().flush();
        return id;
    }

    private Standing standing(ConversationId id) {
        AwayReport report = core.away()
                .runs()
                .find(id)
                .orElseThrow(() -> new Refusal(404, "No away run has that id."))
                .report();
        return report == null
                ? new Standing(id.value(), core.away().activity(id), null, null, null)
                : new Standing(
                        id.value(),
                        "",
                        report.ending().name().toLowerCase(Locale.ROOT),
                        report.ending().exitStatus(),
                        report.markdown(Language.EN));
    }
}
