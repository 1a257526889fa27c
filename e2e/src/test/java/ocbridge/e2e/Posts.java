package ocbridge.e2e;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import ocbridge.e2e.matrix.Chat;
import ocbridge.e2e.matrix.TimelineEvent;
import ocbridge.e2e.rig.Json;
import ocbridge.e2e.rig.Wait;

/** Finds the bot's requests and progress in a room, and reacts to them. */
final class Posts {
    private Posts() {}

    /** Sends a prompt, and returns the request of that number. */
    static TimelineEvent provokeRequest(Chat chat, String prompt, int number) {
        chat.say(prompt);
        return awaitRequest(chat, number);
    }

    static TimelineEvent awaitRequest(Chat chat, int number) {
        return awaitText(chat, "**#" + number + "**");
    }

    /** The first {@code m.text} that contains this. */
    static TimelineEvent awaitText(Chat chat, String text) {
        Wait.until(text, chat::fromBot, all -> texts(all, text).findAny().isPresent());
        return texts(chat.fromBot(), text).findFirst().orElseThrow();
    }

    static void react(Chat chat, TimelineEvent target, String key) {
        ObjectNode content = Json.object();
        content.putObject("m.relates_to")
                .put("rel_type", "m.annotation")
                .put("event_id", target.id())
                .put("key", key);
        chat.user().send(chat.room(), "m.reaction", content);
    }

    /** The new text of each of the bot's edits. */
    static List<String> edits(Chat chat) {
        return chat.user().timeline(chat.room()).stream()
                .filter(TimelineEvent::isEdit)
                .map(edit -> edit.content().at("/m.new_content/body").asText())
                .toList();
    }

    /** The latest edit that contains this, once there is one. */
    static String awaitEdit(Chat chat, String text) {
        return Wait.until(
                        "an edit with " + text,
                        () -> edits(chat),
                        all -> all.stream().anyMatch(edit -> edit.contains(text)))
                .stream()
                .filter(edit -> edit.contains(text))
                .reduce((earlier, later) -> later)
                .orElseThrow();
    }

    /** What {@code @slow} says in that time. */
    static String slowText(int seconds) {
        return IntStream.rangeClosed(1, seconds * 10).mapToObj(n -> "word" + n).collect(Collectors.joining(" "));
    }

    private static Stream<TimelineEvent> texts(List<TimelineEvent> events, String text) {
        return events.stream().filter(event -> event.isText() && event.body().contains(text));
    }
}
