package ocbridge.console.turtle;

import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.util.List;
import ocbridge.common.action.Conversations;
import ocbridge.common.action.Stopping;
import ocbridge.common.actor.Actor;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.phrase.Phrase;
import ocbridge.common.turtle.Holding;
import ocbridge.console.Parameters;
import ocbridge.console.page.ActionResult;
import ocbridge.console.page.Pages;
import org.jspecify.annotations.Nullable;

public record TurtlePage(Holding holding, Conversations conversations, Stopping stopping) {
    /** @param taker the conversation from whose page the admin came, and to which a turtle can be given */
    public record View(
            List<Holding.Listed> turtles, @Nullable Conversation taker) {}

    public void addTo(RoutesConfig routes) {
        routes.get("/turtles", context -> Pages.render(context, "turtles", new View(holding.all(), null)));
        routes.get(
                "/sessions/{id}/turtles",
                context -> Pages.render(context, "turtles", new View(holding.all(), conversation(context))));
        routes.post(
                "/ui/sessions/{id}/turtle",
                context -> ActionResult.send(
                        context,
                        holding.take(Actor.ADMIN, conversation(context), Parameters.number(context, "turtle", 0))));
        routes.post(
                "/ui/sessions/{id}/turtle/release",
                context -> ActionResult.send(context, holding.release(Actor.ADMIN, conversation(context))));
        routes.post("/ui/sessions/{id}/turtle/stop", context -> {
            boolean wasIdle =
                    stopping.stop(Actor.ADMIN, conversation(context)) instanceof Stopping.Result.NothingRunning;
            ActionResult.send(context, (wasIdle ? Phrase.NOTHING_TO_STOP : Phrase.STOPPED).with());
        });
    }

    private Conversation conversation(Context context) {
        return Parameters.conversation(context, conversations);
    }
}
