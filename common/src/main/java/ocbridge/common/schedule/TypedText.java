package ocbridge.common.schedule;

import java.text.Normalizer;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the words at the start of a text, ignoring case and accents, and keeps the rest as it was typed. */
final class TypedText {
    /** A part ends before a blank or punctuation, and so not inside "monday's" or "8:30". */
    private static final String END = ")(?=[ ,;]|[:.](?!\\d)|$)";

    private final String typed;
    /** As long as {@link #typed}, so that a position holds in both. */
    private final String plain;

    private int position;

    TypedText(String typed) {
        this.typed = Normalizer.normalize(typed, Normalizer.Form.NFC);
        StringBuilder letters = new StringBuilder();
        this.typed.chars().forEach(letter -> letters.append(plain((char) letter)));
        plain = letters.toString();
    }

    private static char plain(char letter) {
        if (Character.isWhitespace(letter)
                || Character.isSpaceChar(letter)
                || Character.getType(letter) == Character.FORMAT) {
            return ' ';
        }
        return letter == '’'
                ? '\''
                : Character.toLowerCase(Normalizer.normalize(String.valueOf(letter), Normalizer.Form.NFD)
                        .charAt(0));
    }

    /** @param regex in lower case and with no accents. A blank in it stands for any number of blanks but none, and {@code ~} for any number */
    static Pattern part(String regex) {
        return Pattern.compile("[ ,]*+(?:" + regex.replace(" ", " ++").replace("~", " *+") + END);
    }

    Optional<Matcher> peek(Pattern part) {
        return Optional.of(part.matcher(plain).region(position, plain.length())).filter(Matcher::lookingAt);
    }

    Optional<Matcher> take(Pattern part) {
        Optional<Matcher> found = peek(part);
        found.ifPresent(matcher -> position = matcher.end());
        return found;
    }

    /** Without the punctuation that parts it from what was taken. */
    String rest() {
        return typed.substring(position)
                .replaceFirst("^[\\s\\h]*+([,;:.–—]|-(?=\\s))?[\\s\\h]*+", "")
                .strip();
    }
}
