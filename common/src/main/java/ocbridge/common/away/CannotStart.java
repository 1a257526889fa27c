package ocbridge.common.away;

import ocbridge.common.phrase.Language;
import ocbridge.common.phrase.Phrase;

/** Nothing was stored. The message is in English. */
public final class CannotStart extends RuntimeException {
    private static final long serialVersionUID = 1L;
    private final Phrase phrase;
    private final transient Object value;

    CannotStart(Phrase phrase, Object value) {
        super(phrase.in(Language.EN, value), null, false, false);
        this.phrase = phrase;
        this.value = value;
    }

    public String in(Language language) {
        return phrase.in(language, value);
    }
}
