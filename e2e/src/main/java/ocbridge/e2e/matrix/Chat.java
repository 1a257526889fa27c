package ocbridge.e2e.matrix;

import java.util.List;
import java.util.function.Predicate;
import ocbridge.e2e.rig.Wait;

/** One person's side of a room that the bot is in. Answers are {@code m.text}, and status is {@code m.notice}. */
public record Chat(MatrixUser user, String room, Account bot) {
    public static final String RECEIVED = "👀";

    /** Creates a room, invites the bot and waits for it to join. */
    public static Chat open(MatrixUser user, NewRoom room, Account bot) {
        Chat chat = new Chat(user, user.createRoom(room), bot);
        chat.inviteBot();
        return chat;
    }

    public void inviteBot() {
        user.invite(room, bot.id());
        Wait.until("the bot to join", () -> user.membership(room, bot.id()), "join"::equals);
    }

    /** The same room, from another person or another device. */
    public Chat as(MatrixUser other) {
        return new Chat(other, room, bot);
    }

    /** Returns the event's id. */
    public String say(String text) {
        return user.say(room, text);
    }

    /** Sends a prompt, and returns the first answer that follows. */
    public String ask(String prompt) {
        return awaitAfter(say(prompt), "an answer to " + prompt, TimelineEvent::isText);
    }

    /** Sends a message, and returns the first notice that follows and is more than a receipt. */
    public String provokeNotice(String text) {
        return awaitAfter(
                say(text),
                "a notice after " + text,
                message -> message.isNotice() && !message.body().startsWith(RECEIVED));
    }

    /** Returns the first notice that contains this text. */
    public String awaitNotice(String text) {
        Predicate<TimelineEvent> wanted =
                message -> message.isNotice() && message.body().contains(text);
        return first(
                Wait.until(
                        "a notice with " + text,
                        this::fromBot,
                        all -> all.stream().anyMatch(wanted)),
                wanted);
    }

    /** Returns all the answers, once there are at least this many. */
    public List<String> awaitAnswers(int count) {
        Wait.until(
                count + " answers",
                this::fromBot,
                all -> bodies(all, TimelineEvent::isText).size() >= count);
        return answers();
    }

    public List<String> answers() {
        return bodies(fromBot(), TimelineEvent::isText);
    }

    public List<String> notices() {
        return bodies(fromBot(), TimelineEvent::isNotice);
    }

    /** The bot's messages, with any that cannot be decrypted and without edits. */
    public List<TimelineEvent> fromBot() {
        return user.timeline(room).stream().filter(this::isFromBot).toList();
    }

    public boolean botIsTyping() {
        return user.typing(room).contains(bot.id());
    }

    private String awaitAfter(String eventId, String what, Predicate<TimelineEvent> wanted) {
        List<TimelineEvent> later = Wait.until(
                what,
                () -> user.timeline(room).stream()
                        .dropWhile(event -> !event.id().equals(eventId))
                        .filter(this::isFromBot)
                        .toList(),
                all -> all.stream().anyMatch(wanted));
        return first(later, wanted);
    }

    private boolean isFromBot(TimelineEvent event) {
        return event.sender().equals(bot.id()) && (event.isMessage() || event.isUndecrypted()) && !event.isEdit();
    }

    private static String first(List<TimelineEvent> messages, Predicate<TimelineEvent> wanted) {
        return bodies(messages, wanted).get(0);
    }

    private static List<String> bodies(List<TimelineEvent> messages, Predicate<TimelineEvent> wanted) {
        return messages.stream().filter(wanted).map(TimelineEvent::body).toList();
    }
}
