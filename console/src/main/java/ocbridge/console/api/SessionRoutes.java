package ocbridge.console.api;

import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.util.function.BiConsumer;
import ocbridge.common.action.Conversations;
import ocbridge.common.action.SessionTable;
import ocbridge.common.action.Stopping;
import ocbridge.common.actor.Actor;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.conversation.ConversationId;
import ocbridge.console.Parameters;

public record SessionRoutes(Conversations conversations, SessionTable table, Stopping stopping) {
    public void addTo(RoutesConfig routes) {
        routes.get(
                "/api/sessions",
                context -> context.json(table.entries(
                        Parameters.query(context, "search"),
                        Parameters.number(context, "limit", Integer.MAX_VALUE),
                        Parameters.number(context, "offset", 0))));
        routes.get("/api/sessions/{id}", context -> context.json(details(new ConversationId(Parameters.id(context)))));
        routes.post("/api/sessions/{id}/stop", context -> act(context, stopping::stop));
        routes.post("/api/sessions/{id}/reset", context -> act(context, stopping::reset));
        routes.post("/api/sessions/{id}/forget", context -> {
            Conversation conversation = Parameters.conversation(context, conversations);
            SessionTable.Details last = details(conversation.id());
            stopping.forget(Actor.ADMIN, conversation);
            context.json(last);
        });
    }

    private void act(Context context, BiConsumer<Actor, Conversation> action) {
        Conversation conversation = Parameters.conversation(context, conversations);
        action.accept(Actor.ADMIN, conversation);
        context.json(details(conversation.id()));
    }

    private SessionTable.Details details(ConversationId id) {
        return table.details(id).orElseThrow(Parameters::noSuchConversation);
    }
}
