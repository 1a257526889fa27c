package ocbridge.console.routine;

import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.util.List;
import ocbridge.common.action.Conversations;
import ocbridge.common.actor.Actor;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.phrase.Sentence;
import ocbridge.common.schedule.Routine;
import ocbridge.common.schedule.Routines;
import ocbridge.console.Parameters;
import ocbridge.console.page.ActionResult;
import ocbridge.console.page.Pages;
import org.jspecify.annotations.Nullable;

public record RoutinePage(Routines routines, Conversations conversations) {
    private static final int ON_A_PAGE = 100;

    public record Listed(Routine routine, Sentence description, Conversation conversation) {}

    /**
     * @param conversation null on the page of all routines
     * @param later the next page's offset, or 0
     */
    public record View(List<Listed> routines, @Nullable Conversation conversation, int later) {}

    public void addTo(RoutesConfig routes) {
        routes.get("/routines", context -> render(context, routines.all(), null));
        routes.get(
                "/sessions/{id}/routines",
                context -> render(context, routines.of(conversation(context).id()), conversation(context)));
        routes.post(
                "/ui/sessions/{id}/routines",
                context -> ActionResult.send(
                        context,
                        routines.add(
                                Actor.ADMIN,
                                conversation(context),
                                Parameters.field(context, "when") + ": " + Parameters.field(context, "prompt"))));
        routes.post(
                "/ui/sessions/{id}/routines/remove",
                context -> ActionResult.send(
                        context,
                        routines.remove(Actor.ADMIN, conversation(context), Parameters.number(context, "number", 0))));
        routes.post(
                "/ui/sessions/{id}/routines/resume",
                context -> ActionResult.send(
                        context,
                        routines.resume(Actor.ADMIN, conversation(context), Parameters.number(context, "number", 0))));
    }

    private void render(Context context, List<Routine> all, @Nullable Conversation conversation) {
        int offset = Parameters.number(context, "offset", 0);
        List<Listed> listed = all.stream()
                .skip(offset)
                .limit(ON_A_PAGE)
                .map(routine ->
                        new Listed(routine, routines.describe(routine), conversations.get(routine.conversation())))
                .toList();
        Pages.render(
                context,
                "routines",
                new View(listed, conversation, all.size() > offset + ON_A_PAGE ? offset + ON_A_PAGE : 0));
    }

    private Conversation conversation(Context context) {
        return Parameters.conversation(context, conversations);
    }
}
