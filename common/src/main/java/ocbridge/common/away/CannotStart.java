package ocbridge.common.away;

import ocbridge.common.text.Language;

/** Nothing was stored. The message is in English. */
public final class CannotStart extends RuntimeException {
    private static final long serialVersionUID = 1L;
    private final AwayPhrase phrase;
    private final transient Object value;

    CannotStart(AwayPhrase phrase, Object value) {
        super(phrase.in(Language.EN, value), null, false, false);
        this.phrase = phrase;
        this.value = value;
    }

    public String in(Language language) {
        return phrase.in(language, value);
    }
}
