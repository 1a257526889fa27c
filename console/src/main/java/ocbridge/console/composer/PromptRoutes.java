package ocbridge.console.composer;

import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import ocbridge.common.action.Attaching;
import ocbridge.common.action.Choosing;
import ocbridge.common.action.Conversations;
import ocbridge.common.action.FileNotTaken;
import ocbridge.common.action.ProjectFolders;
import ocbridge.common.action.PromptFiles;
import ocbridge.common.action.PromptResult;
import ocbridge.common.action.Prompting;
import ocbridge.common.actor.Actor;
import ocbridge.common.agent.AgentCommands;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.phrase.Language;
import ocbridge.common.storage.Database;
import ocbridge.common.turn.WhenBusy;
import ocbridge.console.Parameters;
import ocbridge.console.Refusal;
import ocbridge.console.Words;

/** Makes a turn of what the admin typed. The browser sends the same key with the same draft, so that runs once. */
public final class PromptRoutes {
    private static final Pattern COMMAND = Pattern.compile("/(\\S+)\\s*(.*)", Pattern.DOTALL);

    private final Database database;
    private final Conversations conversations;
    private final Prompting prompting;
    private final Choosing choosing;
    private final Attaching attaching;
    private final ProjectFolders folders;
    private final PromptForms forms;

    public PromptRoutes(
            Database database,
            Conversations conversations,
            Prompting prompting,
            Choosing choosing,
            Attaching attaching,
            ProjectFolders folders) {
        this.database = database;
        this.conversations = conversations;
        this.prompting = prompting;
        this.choosing = choosing;
        this.attaching = attaching;
        this.folders = folders;
        forms = new PromptForms(attaching.limits());
    }

    public void addTo(RoutesConfig routes) {
        routes.post("/ui/sessions/{id}/prompt", this::send);
        routes.get("/ui/sessions/{id}/prompts/{key}", context -> {
            Conversation conversation = Parameters.conversation(context, conversations);
            String source = source(Parameters.key(context.pathParam("key")));
            context.json(Map.of("accepted", prompting.wasAccepted(conversation.id(), source)));
        });
    }

    private void send(Context context) throws IOException {
        Conversation conversation = Parameters.conversation(context, conversations);
        forms.read(context, form -> {
            // A repeat must not be refused for what has changed since, or its sender would think that it never ran.
            if (!prompting.wasAccepted(conversation.id(), source(form.key()))) {
                PromptRefusals.requireAccepted(start(conversation, form));
            }
        });
        database.flush();
        context.status(202);
    }

    /** As in a room, a word that names no command makes an ordinary prompt. */
    private PromptResult start(Conversation conversation, PromptForms.Form form) {
        FileMentions mentions = FileMentions.in(form.text(), () -> folders.of(conversation));
        Matcher typed = COMMAND.matcher(form.text());
        Optional<AgentCommands.AgentCommand> command =
                typed.matches() ? choosing.command(conversation, typed.group(1)) : Optional.empty();
        if (command.isEmpty()) {
            return prompt(conversation, form, mentions);
        }
        if (!form.files().isEmpty()) {
            throw new Refusal(400, notForCommands(names(form), Language.EN), notForCommands(names(form), Language.FR));
        }
        if (!mentions.paths().isEmpty()) {
            throw FileMentions.refusal(
                    notForCommands(mentions.paths(), Language.EN), notForCommands(mentions.paths(), Language.FR));
        }
        return prompting.run(Actor.ADMIN, conversation, source(form.key()), command.get(), typed.group(2));
    }

    private PromptResult prompt(Conversation conversation, PromptForms.Form form, FileMentions mentions) {
        // Checked here too, since a saved file reaches the core only as a path in the text.
        if (!form.files().isEmpty() && !conversation.kind().isTrusted()) {
            return PromptResult.Refused.FILES_NOT_ALLOWED;
        }
        PromptFiles files = attaching.begin(conversation);
        mentions.read().forEach(files::include);
        try {
            form.files().forEach(file -> files.add(file, true));
        } catch (FileNotTaken e) {
            throw new Refusal(400, e.in(Language.EN), e.in(Language.FR));
        }
        String words = form.text().isEmpty() ? PromptFiles.withNoMessage(names(form)) : form.text();
        return prompting.prompt(
                Actor.ADMIN, conversation, source(form.key()), files.addNoteTo(words), files.inline(), WhenBusy.REJECT);
    }

    private static String notForCommands(List<String> names, Language language) {
        return new Words(language)
                .say(
                        "A command takes no file, so it cannot have “%s”.",
                        "Une commande ne prend pas de fichier, donc pas «\u00a0%s\u00a0».", String.join(", ", names));
    }

    private static List<String> names(PromptForms.Form form) {
        return form.files().stream().map(Upload::name).toList();
    }

    private static String source(String key) {
        return "console " + key;
    }
}
