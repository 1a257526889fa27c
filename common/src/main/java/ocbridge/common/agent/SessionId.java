package ocbridge.common.agent;

import ocbridge.common.text.Texts;

public record SessionId(String value) {
    private static final int LOGGED_LENGTH = 12;

    /** Shortened, because with a token the whole id opens the conversation. */
    @Override
    public String toString() {
        return Texts.oneLine(Texts.head(value, LOGGED_LENGTH), LOGGED_LENGTH);
    }
}
