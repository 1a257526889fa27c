package ocbridge.console.composer;

import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.util.Optional;
import ocbridge.common.action.BackendLabel;
import ocbridge.common.action.Conversations;
import ocbridge.common.action.Routing;
import ocbridge.common.actor.Actor;
import ocbridge.common.agent.BackendName;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.phrase.Language;
import ocbridge.console.Parameters;
import ocbridge.console.Refusal;
import ocbridge.console.Words;

/** The composer's choice of backend. A room's people choose theirs with {@code !backend}, since a switch ends its session. */
public record BackendRoutes(Conversations conversations, Routing routing) {
    record Option(String name, String label) {}

    public void addTo(RoutesConfig routes) {
        routes.get("/ui/sessions/{id}/backends", this::list);
        routes.post("/ui/sessions/{id}/backends", this::choose);
    }

    private void list(Context context) {
        Language language = Words.of(context).language();
        context.json(routing.states().stream()
                .map(state -> new Option(
                        state.name().value(), BackendLabel.of(state, (phrase, values) -> phrase.in(language, values))))
                .toList());
    }

    private void choose(Context context) {
        Conversation conversation = Parameters.conversation(context, conversations);
        if (conversation.kind() != Conversation.Kind.CONSOLE) {
            throw new Refusal(
                    409,
                    "Only a conversation begun in the console changes backend here. In a room, send !backend.",
                    "Seule une conversation ouverte dans la console change de backend ici. Dans un salon, envoyez !backend.");
        }
        BackendName name = BackendName.parse(Parameters.field(context, "name"))
                .filter(routing.names().items()::contains)
                .orElseThrow(() -> new Refusal(404, "No backend has that name.", "Aucun backend ne porte ce nom."));
        if (!routing.current(conversation).equals(Optional.of(name))) {
            routing.enter(Actor.ADMIN, conversation.id(), name);
        }
        context.status(204);
    }
}
