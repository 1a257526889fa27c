package ocbridge.matrix.room;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ocbridge.common.text.Json;
import ocbridge.matrix.client.UserId;

/** Whether a message names the bot, and its text with a leading "Bot: " taken off. */
record Mention(boolean found, String text) {
    private static final Pattern PILL =
            Pattern.compile("<a href=[\"']https://matrix\\.to/#/([^\"'?]{1,800})[^>]{0,300}>([^<]{1,200})</a>");
    private static final String AFTER_NAME = "(?:[\\s\\h]*[:,][\\s\\h]*|[\\s\\h]+|$)";

    static Mention of(UserId bot, JsonNode content, String body) {
        String id = bot.value();
        String localpart = id.substring(0, id.indexOf(':'));
        List<String> pills = PILL.matcher(
                        content.path("formatted_body").asText().replaceFirst("(?s)^<mx-reply>.*</mx-reply>", ""))
                .results()
                .filter(pill ->
                        pill.group(1).replace("%40", "@").replace("%3A", ":").equals(id))
                .map(pill -> pill.group(2))
                .toList();
        String names = Stream.concat(pills.stream(), Stream.of(id, localpart))
                .map(Pattern::quote)
                .collect(Collectors.joining("|"));
        // Element X writes the pill into the body as a Markdown link.
        String link = "\\[[^\\]]{1,200}\\]\\(https://matrix\\.to/#/" + Pattern.quote(id) + "\\)";
        String typed = Pattern.quote(localpart.substring(1)) + "(?=[\\s\\h]*:[\\s\\h])";
        Matcher leading = Pattern.compile("(?:" + link + "|" + names + "|" + typed + ")(?!:\\S)" + AFTER_NAME)
                .matcher(body);
        if (leading.lookingAt()) {
            return new Mention(true, body.substring(leading.end()));
        }
        boolean listed = Json.strings(content.at("/m.mentions/user_ids")).contains(id);
        return new Mention(listed || !pills.isEmpty() || body.contains(id), body);
    }
}
