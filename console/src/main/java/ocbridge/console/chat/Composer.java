package ocbridge.console.chat;

import static java.util.Objects.requireNonNullElse;

import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import ocbridge.common.Core;
import ocbridge.common.CoreSettings;
import ocbridge.common.control.Catalogue;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.opencode.Attachment;
import ocbridge.common.opencode.Workbench;
import ocbridge.common.text.MediaTypes;
import ocbridge.common.text.Texts;
import ocbridge.common.turn.Turn;
import ocbridge.common.turn.Turns;
import ocbridge.console.Parameters;
import ocbridge.console.Refusal;
import ocbridge.console.files.ProjectFolder;
import ocbridge.console.files.ProjectFolders;

/** Makes a turn of what the admin typed, and suggests what may follow {@code @} and {@code /}. */
public record Composer(Core core, ProjectFolders folders) {
    static final String UNNAMED = "New conversation";
    private static final int MAX_PROMPT = 100_000;
    private static final int MAX_FILES = 10;
    private static final int SUGGESTIONS = 12;
    private static final Pattern FILE = Pattern.compile("(?<!\\S)@(?:\"([^\"\\n]+)\"|(\\S*[^\\s.,;:!?)]))");
    private static final Pattern COMMAND = Pattern.compile("/(\\S+)\\s*(.*)", Pattern.DOTALL);

    public void addTo(RoutesConfig routes) {
        routes.post("/ui/sessions/{id}/prompt", this::send);
        routes.get(
                "/ui/sessions/{id}/files",
                context -> context.json(folders.of(Parameters.conversation(context, core))
                        .search(Parameters.query(context, "search"), SUGGESTIONS)));
        routes.get(
                "/ui/sessions/{id}/commands",
                context -> context.json(core
                        .catalogue()
                        .routines(Parameters.conversation(context, core))
                        .matching(Parameters.query(context, "search"))
                        .stream()
                        .map(Workbench.Routine::name)
                        .limit(SUGGESTIONS)
                        .toList()));
    }

    /** The browser sends the same key with the same draft, so sending again after a lost response runs nothing twice. */
    private void send(Context context) {
        Conversation conversation = Parameters.conversation(context, core);
        String text = Parameters.field(context, "prompt");
        String key = Parameters.key(Parameters.field(context, "key"));
        if (text.isEmpty() || text.length() > MAX_PROMPT) {
            throw new Refusal(400, "A prompt is 1 to %d characters.".formatted(MAX_PROMPT));
        }
        if (!core.interventions().isServed(conversation)) {
            throw new Refusal(409, "This conversation's transport is switched off, so it takes no prompt.");
        }
        if (conversation.kind() == Conversation.Kind.TURTLE && conversation.session() == null) {
            throw new Refusal(409, "This turtle's session was reset. Only the turtle can start another.");
        }
        if (conversation.kind() == Conversation.Kind.AWAY) {
            throw new Refusal(409, "An away run takes no prompt. Resume it from the front page.");
        }
        String source = "console " + key;
        Supplier<Turn> accept = asCommand(conversation, source, text).orElseGet(() -> {
            List<Attachment> files = attachments(conversation, text);
            return () -> core.turns().accept(conversation.id(), source, text, files, Turns.WhenBusy.REJECT);
        });
        if (conversation.kind() == Conversation.Kind.CONSOLE
                && conversation.label().equals(UNNAMED)) {
            core.conversations().relabel(conversation.id(), Texts.oneLine(text, 60));
        }
        core.interventions().prompt(conversation, source, text, accept);
        core.database().flush();
        context.status(202);
    }

    /** As in a room, a word that names no command makes an ordinary prompt. */
    private Optional<Supplier<Turn>> asCommand(Conversation conversation, String source, String text) {
        Matcher typed = COMMAND.matcher(text);
        if (!typed.matches()) {
            return Optional.empty();
        }
        return core.catalogue().routines(conversation).items().stream()
                .filter(routine -> routine.name().equalsIgnoreCase(typed.group(1)))
                .findFirst()
                .map(routine -> {
                    boolean unguarded = conversation.kind() != Conversation.Kind.TURTLE
                            && core.settings().approvals() == CoreSettings.Approvals.OPENCODE;
                    if (!unguarded && Catalogue.runsUnasked(routine, typed.group(2))) {
                        throw new Refusal(
                                400, "That could run shell commands without approval. Ask for the same in a prompt.");
                    }
                    return () -> core.turns().acceptCommand(conversation.id(), source, routine.name(), typed.group(2));
                });
    }

    /** A word that names no file is only a word. */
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
        if (!files.isEmpty() && conversation.kind() == Conversation.Kind.TURTLE) {
            throw new Refusal(
                    400, "No file is attached for a turtle, since any player who has its token could read it.");
        }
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
