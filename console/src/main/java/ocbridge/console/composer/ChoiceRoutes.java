package ocbridge.console.composer;

import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import ocbridge.common.action.Choosing;
import ocbridge.common.action.Conversations;
import ocbridge.common.action.FileLimits;
import ocbridge.common.action.Menu;
import ocbridge.common.action.ProjectFolders;
import ocbridge.common.action.PromptResult;
import ocbridge.common.action.Routing;
import ocbridge.common.agent.AgentCommands;
import ocbridge.common.agent.BackendName;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.phrase.ByteSize;
import ocbridge.console.Parameters;
import ocbridge.console.Refusal;
import ocbridge.console.Words;

/** What the composer offers: models, agents, and what may follow {@code @} and {@code /}. */
public record ChoiceRoutes(
        Routing routing, Conversations conversations, Choosing choosing, ProjectFolders folders, FileLimits limits) {
    private static final int SUGGESTIONS = 12;

    /**
     * The model and the agent are empty if they are left to the agent.
     *
     * @param maxFileSize {@code maxFileBytes} as a person reads it
     */
    public record Setup(
            String model,
            String agent,
            String backend,
            boolean offersBackends,
            int maxFiles,
            int maxFileBytes,
            String maxFileSize) {}

    public void addTo(RoutesConfig routes) {
        routes.get("/ui/sessions/{id}/composer", this::serveSetup);
        addPicker(routes, "models", choosing::models, choosing::chooseModelAsAdmin);
        addPicker(routes, "agents", choosing::agents, choosing::chooseAgentAsAdmin);
        routes.get(
                "/ui/sessions/{id}/files",
                context -> context.json(
                        folders.of(conversation(context)).search(Parameters.query(context, "search"), SUGGESTIONS)));
        routes.get(
                "/ui/sessions/{id}/commands",
                context -> context.json(
                        choosing.commands(conversation(context)).matching(Parameters.query(context, "search")).stream()
                                .map(AgentCommands.AgentCommand::name)
                                .limit(SUGGESTIONS)
                                .toList()));
    }

    /** Never calls the agent. */
    private void serveSetup(Context context) {
        Conversation conversation = conversation(context);
        Optional<BackendName> backend = routing.current(conversation);
        // One whose backend has left the settings needs the picker too.
        boolean hasChoice = !routing.names().items().equals(backend.stream().toList());
        context.json(new Setup(
                Objects.toString(choosing.currentModel(conversation), ""),
                Objects.toString(conversation.choices().agent(), ""),
                backend.map(BackendName::value).orElse(""),
                hasChoice && conversation.kind() == Conversation.Kind.CONSOLE,
                FileLimits.MAX_FILES,
                limits.maxBytes(),
                ByteSize.of(limits.maxBytes(), Words.of(context).language())));
    }

    private <T> void addPicker(
            RoutesConfig routes,
            String list,
            Function<Conversation, Menu<T>> menu,
            BiConsumer<Conversation, T> choose) {
        routes.get("/ui/sessions/{id}/" + list, context -> {
            Menu<T> offered = menu.apply(conversation(context));
            context.json(offered.items().stream().map(offered.name()).toList());
        });
        routes.post("/ui/sessions/{id}/" + list, context -> {
            Conversation conversation = conversation(context);
            if (conversation.kind() == Conversation.Kind.AWAY) {
                throw PromptRefusals.of(PromptResult.Refused.UNATTENDED);
            }
            choose.accept(conversation, named(menu.apply(conversation), Parameters.field(context, "name")));
            context.status(204);
        });
    }

    private static <T> T named(Menu<T> menu, String name) {
        return menu.items().stream()
                .filter(item -> menu.name().apply(item).equals(name))
                .findFirst()
                .orElseThrow(() ->
                        new Refusal(404, "The agent does not offer that one.", "L’agent ne propose pas ce choix."));
    }

    private Conversation conversation(Context context) {
        return Parameters.conversation(context, conversations);
    }
}
