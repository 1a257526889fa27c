package ocbridge.common.schedule;

import java.time.Instant;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import ocbridge.common.actor.Actor;
import ocbridge.common.conversation.ConversationId;
import ocbridge.common.text.Texts;
import org.jspecify.annotations.Nullable;

/** @param number what users type, unique in its conversation
 * @param author with the role that they had then
 * @param failures how many runs in a row have failed
 * @param lastSource the source of its latest run's turn
 */
public record Routine(
        long id,
        ConversationId conversation,
        int number,
        Actor author,
        Recurrence recurrence,
        String prompt,
        Instant nextAt,
        boolean paused,
        int failures,
        @Nullable String lastSource) {
    private static final Pattern AWAY = Pattern.compile("(?is)[!/]away[\\s\\h]+(.+)");
    private static final int MAX_QUOTED = 200;

    /** The ticket, if the prompt is {@code !away …}. */
    static Optional<String> ticketIn(String prompt) {
        return Optional.of(AWAY.matcher(prompt)).filter(Matcher::matches).map(away -> away.group(1));
    }

    String quoted() {
        return Texts.oneLine(prompt, MAX_QUOTED);
    }
}
