package ocbridge.console;

import static java.util.Objects.requireNonNullElse;

import io.javalin.http.Context;
import java.util.Locale;
import java.util.Optional;
import ocbridge.common.phrase.Language;
import ocbridge.common.phrase.Sentence;
import ocbridge.common.phrase.Wording;
import org.eclipse.jetty.http.QuotedQualityCSV;

/** Says a sentence in the reader's language. Both versions stand where the sentence is used. */
public record Words(Language language) {
    public static final Words ENGLISH = new Words(Language.EN);
    public static final Words FRENCH = new Words(Language.FR);

    /** Whichever of English and French the browser prefers. A script names none, and gets English. */
    public static Words of(Context context) {
        QuotedQualityCSV accepted = new QuotedQualityCSV();
        accepted.addValue(requireNonNullElse(context.header("Accept-Language"), ""));
        boolean french = accepted.getValues().stream()
                .map(tag -> Locale.forLanguageTag(tag).getLanguage())
                .filter(code -> code.equals("en") || code.equals("fr"))
                .findFirst()
                .equals(Optional.of("fr"));
        return french ? FRENCH : ENGLISH;
    }

    /** With values, the sentences are formats for {@link String#format}. */
    public String say(String english, String french, Object... values) {
        String sentence = language == Language.FR ? french : english;
        return values.length == 0 ? sentence : String.format(locale(), sentence, values);
    }

    public String say(Wording phrase, Object... values) {
        return phrase.in(language, values);
    }

    public String say(Sentence sentence) {
        return sentence.in(language);
    }

    public Locale locale() {
        return language == Language.FR ? Locale.FRENCH : Locale.ENGLISH;
    }

    public String tag() {
        return locale().toLanguageTag();
    }
}
