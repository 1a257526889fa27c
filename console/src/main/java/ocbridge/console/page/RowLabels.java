package ocbridge.console.page;

import java.util.Locale;
import ocbridge.common.action.SessionTable;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.conversation.ConversationState;
import ocbridge.console.Words;

/** The words for a row of the session table. */
public record RowLabels(Words words, SessionTable.Entry row) {
    /** The stored name of a conversation that was begun in the browser and has no prompt yet. */
    public static final String UNNAMED = "New conversation";

    public String name() {
        boolean isUnnamed = row.kind().equals(Conversation.Kind.CONSOLE.wireName())
                && row.name().equals(UNNAMED);
        return isUnnamed ? words.say(UNNAMED, "Nouvelle conversation") : row.name();
    }

    /** A thread's address is its room's id, a space, and its root event's id. */
    public String kind() {
        Conversation.Kind kind = Conversation.Kind.valueOf(row.kind().toUpperCase(Locale.ROOT));
        return kind == Conversation.Kind.ROOM && row.address().contains(" ")
                ? words.say("thread", "fil")
                : kind.in(words.language());
    }

    public String state() {
        return ConversationState.ofWireName(row.state()).in(words.language());
    }

    public boolean isIdle() {
        return ConversationState.ofWireName(row.state()) == ConversationState.IDLE;
    }

    /** What tells apart two rows of one name. */
    public String identity() {
        String token = row.token();
        return "#" + row.id() + (token == null ? "" : words.say(", token %s", ", jeton %s", token))
                + row.furtherBackend()
                        .map(name -> words.say(", on %s", ", sur %s", name))
                        .orElse("");
    }

    public String fullName() {
        return words.say("“%s” (%s)", "« %s » (%s)", name(), identity());
    }
}
