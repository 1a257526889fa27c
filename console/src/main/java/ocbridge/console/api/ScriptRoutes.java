package ocbridge.console.api;

import static java.util.Objects.requireNonNullElse;
import static java.util.Objects.requireNonNullElseGet;

import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.util.Locale;
import java.util.UUID;
import ocbridge.common.action.Conversations;
import ocbridge.common.action.PromptResult;
import ocbridge.common.action.Prompting;
import ocbridge.common.actor.Actor;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.phrase.Phrase;
import ocbridge.common.storage.Database;
import ocbridge.common.text.Texts;
import ocbridge.common.turn.Turn;
import ocbridge.console.Parameters;
import ocbridge.console.Refusal;
import ocbridge.console.composer.PromptRefusals;
import org.jspecify.annotations.Nullable;

/** Lets cron or CI prompt a conversation. */
public record ScriptRoutes(Database database, Conversations conversations, Prompting prompting) {
    private static final int MAX_PROMPT = 100_000;
    private static final int MAX_KEY = 200;
    private static final int MAX_QUOTED = 1000;

    public record Wanted(@Nullable String prompt, @Nullable String requestKey) {}

    /** @param repeated whether that key was used before, in which case nothing new runs */
    public record Accepted(long turn, String state, boolean repeated) {}

    public void addTo(RoutesConfig routes) {
        routes.post("/api/sessions/{id}/prompt", this::prompt);
    }

    private void prompt(Context context) {
        Conversation conversation = Parameters.conversation(context, conversations);
        Wanted wanted = Parameters.json(context, Wanted.class);
        String prompt = requireNonNullElse(wanted.prompt(), "").strip();
        String key = requireNonNullElseGet(
                wanted.requestKey(), () -> UUID.randomUUID().toString());
        if (prompt.isEmpty() || Texts.length(prompt) > MAX_PROMPT) {
            throw new Refusal(400, "prompt must have 1 to %d characters.".formatted(MAX_PROMPT));
        } else if (key.isBlank() || key.length() > MAX_KEY) {
            throw new Refusal(400, "requestKey must have 1 to %d characters.".formatted(MAX_KEY));
        } else if (!conversation.kind().isChat()) {
            throw new Refusal(409, "Only a room or a console conversation takes a script's prompt.");
        }

        Accepted accepted = database.transaction(db -> {
            String source = "script " + key;
            boolean repeated = prompting.wasAccepted(conversation.id(), source);
            PromptResult result = prompting.announce(
                    Actor.ADMIN,
                    conversation,
                    source,
                    prompt,
                    Phrase.FROM_SCRIPT.with(Texts.oneLine(prompt, MAX_QUOTED)));
            PromptRefusals.requireAccepted(result);
            Turn turn = result.orElseThrow().turn();
            return new Accepted(turn.id().value(), turn.state().name().toLowerCase(Locale.ROOT), repeated);
        });
        database.flush();
        context.status(202).json(accepted);
    }
}
