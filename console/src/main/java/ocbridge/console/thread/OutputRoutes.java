package ocbridge.console.thread;

import io.javalin.config.RoutesConfig;
import java.util.Optional;
import ocbridge.common.action.Conversations;
import ocbridge.common.action.TurnQueries;
import ocbridge.common.agent.AgentRequests;
import ocbridge.common.agent.Transcript;
import ocbridge.console.Parameters;
import ocbridge.console.Refusal;
import ocbridge.console.page.Pages;

/** Gives the whole output of a tool call, of which its card shows a part. */
public record OutputRoutes(Conversations conversations, TurnQueries turns) {
    public void addTo(RoutesConfig routes) {
        routes.get("/ui/sessions/{id}/output", context -> {
            var id = new AgentRequests.CallId(Parameters.query(context, "message"), Parameters.query(context, "call"));
            Transcript.ToolCall call = Optional.ofNullable(
                            Parameters.conversation(context, conversations).session())
                    .filter(session -> id.message().matches("[\\w-]{1,200}"))
                    .flatMap(session -> turns.toolCall(session, id))
                    .orElseThrow(() -> new Refusal(
                            404,
                            "The session no longer holds that output.",
                            "La session ne contient plus cette sortie."));
            Pages.render(context, "wholeOutput", call);
        });
    }
}
