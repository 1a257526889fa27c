package ocbridge.console.chat;

import static java.util.Objects.requireNonNullElse;

import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import ocbridge.common.action.Choosing;
import ocbridge.common.action.Conversations;
import ocbridge.common.action.ProjectFolders;
import ocbridge.common.action.PromptResult;
import ocbridge.common.action.Prompting;
import ocbridge.common.actor.Actor;
import ocbridge.common.agent.AgentCommands;
import ocbridge.common.agent.Attachment;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.storage.Database;
import ocbridge.common.text.MediaTypes;
import ocbridge.common.turn.WhenBusy;
import ocbridge.common.workspace.ProjectFolder;
import ocbridge.console.Parameters;
import ocbridge.console.Refusal;

/** Makes a turn of what the admin typed, and suggests what may follow {@code @} and {@code /}. */
public record PromptRoutes(
        Database database,
        Conversations conversations,
        Prompting prompting,
        Choosing choosing,
        ProjectFolders folders) {

    private static final int MAX_PROMPT = 100_000;
    private static final int MAX_FILES = 10;
    private static final int SUGGESTIONS = 12;
    private static final Pattern FILE = Pattern.compile("(?<!\\S)@(?:\"([^\"\\n]+)\"|(\\S*[^\\s.,;:!?)]))");
    private static final Pattern COMMAND = Pattern.compile("/(\\S+)\\s*(.*)", Pattern.DOTALL);

    public void addTo(RoutesConfig routes) {
        routes.post("/ui/sessions/{id}/prompt", this::send);
        routes.get(
                "/ui/sessions/{id}/files",
                context -> context.json(folders.of(Parameters.conversation(context, conversations))
                        .search(Parameters.query(context, "search"), SUGGESTIONS)));
        routes.get(
                "/ui/sessions/{id}/commands",
                context -> context.json(choosing
                        .commands(Parameters.conversation(context, conversations))
                        .matching(Parameters.query(context, "search"))
                        .stream()
                        .map(AgentCommands.AgentCommand::name)
                        .limit(SUGGESTIONS)
                        .toList()));
    }

    /** The browser sends the same key with the same draft, so sending again after a lost response runs nothing twice. */
    private void send(Context context) {
        Conversation conversation = Parameters.conversation(context, conversations);
        String text = Parameters.field(context, "prompt");
        String key = Parameters.key(Parameters.field(context, "key"));
        if (text.isEmpty() || text.length() > MAX_PROMPT) {
            throw new Refusal(400, "A prompt is 1 to %d characters.".formatted(MAX_PROMPT));
        }
        String source = "console " + key;
        PromptResult result = runCommand(conversation, source, text)
                .orElseGet(() -> prompting.prompt(
                        Actor.ADMIN, conversation, source, text, attachments(conversation, text), WhenBusy.REJECT));
        if (result instanceof PromptResult.Refused refused) {
            throw explain(refused);
        }
        database.flush();
        context.status(202);
    }

    /** As in a room, a word that names no command makes an ordinary prompt. */
    private Optional<PromptResult> runCommand(Conversation conversation, String source, String text) {
        Matcher typed = COMMAND.matcher(text);
        if (!typed.matches()) {
            return Optional.empty();
        }
        return choosing.commands(conversation).items().stream()
                .filter(command -> command.name().equalsIgnoreCase(typed.group(1)))
                .findFirst()
                .map(command -> prompting.run(Actor.ADMIN, conversation, source, command, typed.group(2)));
    }

    private static Refusal explain(PromptResult.Refused refused) {
        return switch (refused) {
            case TRANSPORT_OFF ->
                new Refusal(409, "This conversation's transport is switched off, so it takes no prompt.");
            case SESSION_RESET ->
                new Refusal(409, "This turtle's session was reset. Only the turtle can start another.");
            case UNATTENDED -> new Refusal(409, "An away run takes no prompt. Resume it from the front page.");
            case FILES_NOT_ALLOWED ->
                new Refusal(400, "No file is attached for a turtle, since any player who has its token could read it.");
            case RUNS_UNASKED ->
                new Refusal(400, "That could run shell commands without approval. Ask for the same in a prompt.");
            case NOTHING_TO_COMPACT -> new Refusal(409, "This conversation has no prompt yet.");
        };
    }

    /** An {@code @word} that names no file stays plain text. */
    private List<Attachment> attachments(Conversation conversation, String text) {
        List<String> named = FILE.matcher(text)
                .results()
                .map(found -> requireNonNullElse(found.group(1), found.group(2)))
                .distinct()
                .toList();
        if (named.isEmpty()) {
            return List.of();
        }
        ProjectFolder folder = folders.of(conversation);
        List<String> files = named.stream().filter(folder::isFile).toList();
        if (files.size() > MAX_FILES) {
            throw new Refusal(400, "A prompt takes %d files at most.".formatted(MAX_FILES));
        }
        return Attachment.withinLimit(files.stream()
                .map(path -> {
                    byte[] data = folder.read(path);
                    return new Attachment(
                            path,
                            MediaTypes.of(data)
                                    .orElseThrow(() -> new Refusal(400, path + " is neither UTF-8 text nor an image.")),
                            data);
                })
                .iterator());
    }
}
