package ocbridge.console.page;

import io.javalin.http.Context;
import java.util.List;
import java.util.stream.Collectors;
import ocbridge.common.phrase.Sentence;
import ocbridge.console.Words;

/**
 * What a form on a page such as Changes is answered with. The page loads again, and shows the message.
 *
 * @param canBeResolved whether to offer the agent's help with a conflict
 */
public record ActionResult(String message, boolean canBeResolved) {
    public static void send(Context context, Sentence news) {
        send(context, List.of(news), false);
    }

    public static void send(Context context, List<Sentence> news, boolean canBeResolved) {
        context.json(new ActionResult(
                news.stream().map(Words.of(context)::say).collect(Collectors.joining("\n")), canBeResolved));
    }
}
