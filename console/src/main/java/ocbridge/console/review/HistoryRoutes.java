package ocbridge.console.review;

import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.time.Instant;
import java.util.List;
import ocbridge.common.action.Conversations;
import ocbridge.common.action.Resuming;
import ocbridge.common.action.SessionSearch;
import ocbridge.common.action.SessionTable;
import ocbridge.common.actor.Actor;
import ocbridge.common.concurrent.Scheduler;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.phrase.Declined;
import ocbridge.common.phrase.Phrase;
import ocbridge.common.phrase.Sentence;
import ocbridge.console.Parameters;
import ocbridge.console.page.ActionResult;
import ocbridge.console.page.Pages;

/** The page of the sessions that a conversation can take up. */
public record HistoryRoutes(
        Conversations conversations, SessionTable table, SessionSearch search, Resuming resuming, Scheduler clock) {
    public record View(SessionTable.Entry row, String search, List<SessionSearch.Found> sessions, Instant now) {}

    public void addTo(RoutesConfig routes) {
        routes.get("/sessions/{id}/history", context -> {
            Conversation conversation = conversation(context);
            String words = Parameters.query(context, "search");
            Pages.render(
                    context,
                    "history",
                    new View(
                            table.details(conversation.id())
                                    .orElseThrow(Parameters::noSuchConversation)
                                    .conversation(),
                            words,
                            search.matching(conversation, search.all(Actor.ADMIN, conversation), words),
                            clock.now()));
        });
        routes.post("/ui/sessions/{id}/use", context -> {
            Conversation conversation = conversation(context);
            SessionSearch.Found chosen = search.all(Actor.ADMIN, conversation).stream()
                    .filter(found -> found.session().id().value().equals(Parameters.field(context, "session")))
                    .findFirst()
                    .orElseThrow(() -> new Declined(Phrase.TAKEN));
            // The thread itself is the recap.
            resuming.resume(Actor.ADMIN, conversation, resuming.plan(conversation, chosen), news -> {});
            context.status(201).header("Location", "/sessions/" + conversation.id());
        });
        routes.post("/api/sessions/{id}/attach", context -> {
            resuming.follow(conversation(context));
            context.json(table.details(conversation(context).id()).orElseThrow(Parameters::noSuchConversation));
        });
        routes.post("/ui/sessions/{id}/rename", context -> {
            Sentence renamed = resuming.rename(Actor.ADMIN, conversation(context), Parameters.field(context, "title"));
            ActionResult.send(context, renamed);
        });
    }

    private Conversation conversation(Context context) {
        return Parameters.conversation(context, conversations);
    }
}
