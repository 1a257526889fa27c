package ocbridge.console.composer;

import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import ocbridge.common.action.Conversations;
import ocbridge.common.action.Retrying;
import ocbridge.common.storage.Database;
import ocbridge.common.turn.TurnId;
import ocbridge.console.Parameters;
import ocbridge.console.Refusal;

/** The buttons of a prompt whose turn has failed. Pressing one again, as in a second tab, does nothing. */
public record RetryRoutes(Database database, Conversations conversations, Retrying retrying) {
    public void addTo(RoutesConfig routes) {
        routes.post("/ui/sessions/{id}/failed/{turn}/retry", context -> {
            retrying.retry(Parameters.conversation(context, conversations), turn(context))
                    .ifPresent(PromptRefusals::requireAccepted);
            database.flush();
            context.status(202);
        });
        routes.post("/ui/sessions/{id}/failed/{turn}/discard", context -> {
            retrying.discard(Parameters.conversation(context, conversations).id(), turn(context));
            context.status(204);
        });
    }

    private static TurnId turn(Context context) {
        String id = context.pathParam("turn");
        if (!id.matches("\\d{1,18}")) {
            throw new Refusal(400, "A turn's id is a whole number.");
        }
        return new TurnId(Long.parseLong(id));
    }
}
