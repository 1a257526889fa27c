package ocbridge.console.api;

import io.javalin.config.RoutesConfig;
import ocbridge.common.Core;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.token.TurtleTokens;
import ocbridge.console.Parameters;

public record TokenRoutes(Core core) {
    public void addTo(RoutesConfig routes) {
        TurtleTokens tokens = new TurtleTokens(core.database());
        routes.get("/api/tokens", context -> context.json(tokens.list()));
        routes.post(
                "/api/tokens",
                context -> context.json(tokens.add(
                        Parameters.json(context, TurtleTokens.Wanted.class),
                        core.scheduler().now())));
        routes.post("/api/tokens/{name}/revoke", context -> {
            TurtleTokens.Token revoked = tokens.revoke(context.pathParam("name"));
            core.conversations().busy(Conversation.Kind.TURTLE).stream()
                    .filter(turtle -> turtle.owner().equals(revoked.owner()))
                    .forEach(core.interventions()::stop);
            context.json(revoked);
        });
    }
}
