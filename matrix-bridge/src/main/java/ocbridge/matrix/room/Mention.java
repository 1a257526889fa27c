package ocbridge.matrix.room;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ocbridge.common.text.Json;
import ocbridge.matrix.client.UserId;

/** Whether a message names the bot, and its text with a leading "Bot: " taken off. */
record Mention(boolean found, String text) {
    private static final Pattern PILL = Pattern.compile(
            "<a\\s[^>]{0,300}?href=[\"']https://matrix\\.to/#/([^\"'?]{1,800})[^>]{0,300}>([^<]{1,200})</a>");
    private static final String AFTER_NAME = "(?!:[^\\s\\h!])(?:[\\s\\h]*[:,][\\s\\h]*|[\\s\\h]+|$)";
    /** A name without "@" is also an ordinary word, so a colon, a comma or a command must follow it. */
    private static final String ADDRESSING = "(?=\\h*[:,][\\s\\h!]|\\h+!\\h*\\p{L})";

    private static final Pattern COMMAND_MARK = Pattern.compile("[\\s\\h]*[!/]");

    /** @param displayName may call the homeserver, so a command never waits for it */
    static Mention of(UserId bot, Supplier<Optional<String>> displayName, JsonNode content, String body) {
        String id = bot.value();
        List<String> pills = PILL.matcher(
                        content.path("formatted_body").asText().replaceFirst("(?s)^<mx-reply>.*</mx-reply>", ""))
                .results()
                .filter(pill ->
                        pill.group(1).replace("%40", "@").replace("%3A", ":").equals(id))
                .map(pill -> pill.group(2))
                .toList();
        String names =
                Stream.concat(pills.stream(), Stream.of(id)).map(Pattern::quote).collect(Collectors.joining("|"));

        boolean listed = Json.strings(content.at("/m.mentions/user_ids")).contains(id);
        return after(link(id) + "|" + names + "|" + typed(id.substring(1, id.indexOf(':'))), body)
                .or(() -> COMMAND_MARK.matcher(body).lookingAt()
                        ? Optional.empty()
                        : displayName.get().flatMap(name -> after(typed(name), body)))
                .orElseGet(() -> new Mention(listed || !pills.isEmpty() || body.contains(id), body));
    }

    /** Element X writes the pill into the body as a Markdown link, and Element iOS puts its address in angle brackets. */
    private static String link(String id) {
        String address = "(?:@|%40)" + Pattern.quote(id.substring(1)).replace(":", "\\E(?::|%3A)\\Q");
        return "\\[(?:[^\\]\\\\]|\\\\.){1,200}\\]\\(<?https://matrix\\.to/#/" + address + "(?:\\?[^)>]*)?>?\\)";
    }

    private static String typed(String name) {
        return "(?iu:@%1$s|@\\[%1$s\\]|%1$s%2$s)".formatted(Pattern.quote(name), ADDRESSING);
    }

    private static Optional<Mention> after(String name, String body) {
        Matcher leading = Pattern.compile("(?:" + name + ")" + AFTER_NAME).matcher(body);
        return leading.lookingAt() ? Optional.of(new Mention(true, body.substring(leading.end()))) : Optional.empty();
    }
}
