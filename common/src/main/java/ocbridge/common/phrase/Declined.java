package ocbridge.common.phrase;

/** An action that was not taken, with the sentence that says why. Nothing was changed. */
public class Declined extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final transient Sentence reason;

    public Declined(Wording wording, Object... values) {
        super(wording.with(values).in(Language.EN), null, false, false);
        reason = wording.with(values);
    }

    public Sentence reason() {
        return reason;
    }

    public String in(Language language) {
        return reason.in(language);
    }
}
