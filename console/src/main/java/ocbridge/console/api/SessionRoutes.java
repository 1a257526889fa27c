package ocbridge.console.api;

import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.util.function.Consumer;
import ocbridge.common.Core;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.conversation.ConversationId;
import ocbridge.common.conversation.SessionTable;
import ocbridge.console.Parameters;

public record SessionRoutes(Core core) {
    public void addTo(RoutesConfig routes) {
        routes.get(
                "/api/sessions",
                context -> context.json(table().entries(
                                Parameters.query(context, "search"),
                                Parameters.number(context, "limit", Integer.MAX_VALUE),
                                Parameters.number(context, "offset", 0))));
        routes.get("/api/sessions/{id}", context -> context.json(details(new ConversationId(Parameters.id(context)))));
        routes.post("/api/sessions/{id}/stop", context -> act(context, core.interventions()::stop));
        routes.post("/api/sessions/{id}/reset", context -> act(context, core.interventions()::reset));
        routes.post("/api/sessions/{id}/forget", context -> {
            Conversation conversation = Parameters.conversation(context, core);
            SessionTable.Details last = details(conversation.id());
            core.interventions().forget(conversation);
            context.json(last);
        });
    }

    private void act(Context context, Consumer<Conversation> action) {
        Conversation conversation = Parameters.conversation(context, core);
        action.accept(conversation);
        context.json(details(conversation.id()));
    }

    private SessionTable.Details details(ConversationId id) {
        return table().details(id).orElseThrow(Parameters::noSuchRow);
    }

    private SessionTable table() {
        return new SessionTable(core.database());
    }
}
