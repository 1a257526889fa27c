package ocbridge.common.conversation;

import java.util.Locale;
import ocbridge.common.phrase.Language;

/** What a conversation is doing. Those that most need a person come first. */
public enum ConversationState {
    WAITING("en attente"),
    RUNNING("en cours"),
    QUEUED("en file"),
    IDLE("au repos");

    private final String french;

    ConversationState(String french) {
        this.french = french;
    }

    public static ConversationState ofWireName(String name) {
        return valueOf(name.toUpperCase(Locale.ROOT));
    }

    public String wireName() {
        return name().toLowerCase(Locale.ROOT);
    }

    public String in(Language language) {
        return language == Language.FR ? french : wireName();
    }
}
