package ocbridge.e2e.chaos;

import java.util.List;
import java.util.regex.Pattern;
import ocbridge.e2e.matrix.TimelineEvent;

/** A permission or a question that the bot posted in a room, under that number, for that prompt. */
record PostedRequest(int number, int prompt) {
    private static final Pattern POST = Pattern.compile("\\*\\*#(\\d+)\\*\\*.*?\\bjob(\\d+)\\b", Pattern.DOTALL);

    static List<PostedRequest> in(List<TimelineEvent> fromBot) {
        return fromBot.stream()
                .filter(TimelineEvent::isText)
                .flatMap(event -> POST.matcher(event.body()).results())
                .map(post -> new PostedRequest(Integer.parseInt(post.group(1)), Integer.parseInt(post.group(2))))
                .toList();
    }

    /** The notices that say what became of it. One that only says that OpenCode is slow is left out. */
    List<TimelineEvent> closingNotices(List<TimelineEvent> fromBot) {
        return fromBot.stream()
                .filter(event -> event.isNotice() && event.body().matches("(?!🕓)\\S+ #" + number + "\\b.*"))
                .toList();
    }
}
