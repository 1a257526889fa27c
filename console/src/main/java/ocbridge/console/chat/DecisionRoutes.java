package ocbridge.console.chat;

import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.util.List;
import java.util.stream.Stream;
import ocbridge.common.action.Deciding;
import ocbridge.common.actor.Actor;
import ocbridge.common.agent.Ask;
import ocbridge.common.request.Answers;
import ocbridge.common.request.Request;
import ocbridge.console.Parameters;
import ocbridge.console.Refusal;

/** Answers permissions and questions. As everywhere, the first answer wins. */
public record DecisionRoutes(Deciding deciding) {
    public void addTo(RoutesConfig routes) {
        routes.post("/ui/requests/{id}", context -> {
            if (!deciding.findOpen(Parameters.id(context))
                    .map(request -> decide(request, context) == Deciding.Result.STORED)
                    .orElse(false)) {
                throw new Refusal(
                        409,
                        "That request is no longer open, or does not take that answer.",
                        "Cette demande n’est plus ouverte, ou n’accepte pas cette réponse.");
            }
            context.status(204);
        });
    }

    private Deciding.Result decide(Request request, Context context) {
        return switch (Parameters.field(context, "decision")) {
            case "allow" -> deciding.allow(Actor.ADMIN, request);
            case "always" -> deciding.always(Actor.ADMIN, request);
            case "deny" -> deciding.deny(Actor.ADMIN, request, Parameters.field(context, "text"));
            // A stale page must not answer the question after the one that it shows.
            case "answer" ->
                Parameters.field(context, "step")
                                .equals(Integer.toString(request.answers().size()))
                        ? request.nextQuestion()
                                .map(question -> deciding.answer(Actor.ADMIN, request, choice(question, context)))
                                .orElse(Deciding.Result.WRONG_KIND)
                        : Deciding.Result.TOO_LATE;
            default -> throw new Refusal(400, "The decision is allow, always, deny or answer.");
        };
    }

    /** The ticked options, then the typed text: all that the form shows. */
    private static List<String> choice(Ask.Question question, Context context) {
        String text = Parameters.field(context, "text");
        List<String> ticked = context.formParams("option");
        if (ticked.isEmpty() && text.isEmpty()) {
            throw new Refusal(
                    400, "Pick an option, or write an answer.", "Choisissez une option, ou écrivez une réponse.");
        }
        List<String> options = ticked.isEmpty()
                ? List.of()
                : Answers.parse(question, ticked)
                        .orElseThrow(() -> new Refusal(400, "That question takes a single choice."));
        return Stream.concat(options.stream(), Stream.of(text).filter(typed -> !typed.isEmpty()))
                .toList();
    }
}
