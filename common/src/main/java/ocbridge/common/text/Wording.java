package ocbridge.common.text;

import java.util.Locale;

/** Something that the daemon says by itself, in English and in French. */
public interface Wording {
    String english();

    String french();

    /** It ignores the values that it has no place for. */
    default String in(Language language, Object... values) {
        return language == Language.FR
                ? String.format(Locale.FRENCH, french(), values)
                : String.format(Locale.ENGLISH, english(), values);
    }
}
