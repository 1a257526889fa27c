package ocbridge.common.phrase;

import java.util.List;
import java.util.Locale;

/** A sentence in English and in French. Each feature lists its own in an enum. The values are those of {@link String#format}. */
public interface Wording {
    String english();

    String french();

    /** Values that the sentence does not use are ignored. */
    default String in(Language language, Object... values) {
        return language == Language.FR
                ? String.format(Locale.FRENCH, french(), values)
                : String.format(Locale.ENGLISH, english(), values);
    }

    default Sentence with(Object... values) {
        return new Sentence(this, List.of(values));
    }
}
