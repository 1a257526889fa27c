package ocbridge.console.api;

import io.javalin.config.RoutesConfig;
import ocbridge.common.action.Conversations;
import ocbridge.common.action.Stopping;
import ocbridge.common.actor.Actor;
import ocbridge.common.concurrent.Scheduler;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.token.TurtleTokens;
import ocbridge.console.Parameters;

public record TokenRoutes(TurtleTokens tokens, Conversations conversations, Stopping stopping, Scheduler scheduler) {
    public void addTo(RoutesConfig routes) {

        routes.get("/api/tokens", context -> context.json(tokens.list()));
        routes.post(
                "/api/tokens",
                context ->
                        context.json(tokens.add(Parameters.json(context, TurtleTokens.Wanted.class), scheduler.now())));
        routes.post("/api/tokens/{name}/revoke", context -> {
            TurtleTokens.Token revoked = tokens.revoke(context.pathParam("name"));
            conversations.busy(Conversation.Kind.TURTLE).stream()
                    .filter(turtle -> turtle.owner().equals(revoked.owner()))
                    .forEach(turtle -> stopping.stop(Actor.ADMIN, turtle));
            context.json(revoked);
        });
    }
}
