package ocbridge.console;

import static java.util.Objects.requireNonNullElse;

import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import ocbridge.common.action.Conversations;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.conversation.ConversationId;
import ocbridge.common.text.Json;

/** Reads and validates an HTTP request's parameters. */
public final class Parameters {
    private Parameters() {}

    public static Conversation conversation(Context context, Conversations conversations) {
        return conversations.find(new ConversationId(id(context))).orElseThrow(Parameters::noSuchConversation);
    }

    public static Refusal noSuchConversation() {
        return new Refusal(404, "No conversation has that id.", "Aucune conversation ne porte ce numéro.");
    }

    public static long id(Context context) {
        String id = context.pathParam("id");
        if (!id.matches("\\d{1,18}")) {
            throw new Refusal(400, "An id is a whole number.", "Un identifiant est un nombre entier.");
        }
        return Long.parseLong(id);
    }

    /** Whether a person opened the address. Some HTTP libraries ask for HTML too, so the scripts' routes never count. */
    public static boolean wantsPage(Context context) {
        return context.method().equals(HandlerType.GET)
                && requireNonNullElse(context.header("Accept"), "").contains("text/html")
                && !context.path().matches("/api/.*|/ready|/metrics");
    }

    public static String query(Context context, String name) {
        return requireNonNullElse(context.queryParam(name), "");
    }

    public static String field(Context context, String name) {
        return requireNonNullElse(context.formParam(name), "").strip();
    }

    /** The key that makes a prompt or a ticket count once, however often it is sent. */
    public static String key(String key) {
        if (!key.matches("[\\w-]{8,64}")) {
            throw new Refusal(400, "A key is 8 to 64 letters, digits or dashes.");
        }
        return key;
    }

    public static <T> T json(Context context, Class<T> type) {
        if (!Json.read(context.body()).isObject()) {
            throw new Refusal(400, "The body is not the JSON expected.");
        }
        return context.bodyAsClass(type);
    }

    public static int number(Context context, String name, int fallback) {
        String value = query(context, name);
        if (!value.matches("\\d{0,9}")) {
            throw new Refusal(
                    400,
                    name + " must be a whole number, 0 or more.",
                    name + " doit être un nombre entier, 0 ou plus.");
        }
        return value.isEmpty() ? fallback : Integer.parseInt(value);
    }
}
