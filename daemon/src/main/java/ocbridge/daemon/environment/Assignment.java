package ocbridge.daemon.environment;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One {@code NAME=value} line of a {@code .env} file. Values are often passwords, so nothing in them is escaped or
 * expanded, and a line that could be read in two ways is refused.
 */
record Assignment(String name, String value) {
    private static final Pattern NAME = Pattern.compile("(?:export\\s+(?=\\w))?([\\w.-]+)\\s*=");
    /** What may follow a closing quote: blanks, then a comment. */
    private static final Pattern AFTER_QUOTE = Pattern.compile("[\\s\\p{Cntrl}]*(?:#.*)?");

    private static final Pattern COMMAND = Pattern.compile("BACKEND_\\w+_COMMAND");
    private static final Pattern WHOLLY_QUOTED = Pattern.compile("(?:\"([^\"]*)\"|'([^']*)')\\s*(?:#.*)?");
    private static final Pattern BEFORE_COMMENT =
            Pattern.compile("(?:\"(?:[^\"\\\\]++|\\\\.)*+\"|'[^']*+'|\\\\.|(?<=\\S)#|[^#])*+");

    /** The message completes "line 3 ". */
    static final class MalformedException extends Exception {
        private static final long serialVersionUID = 1L;

        MalformedException(String problem) {
            super(problem);
        }
    }

    /** The line must be stripped already. */
    static Assignment parse(String line) throws MalformedException {
        Matcher name = NAME.matcher(line);
        if (!name.lookingAt()) {
            throw new MalformedException("is not NAME=value; a comment starts with #");
        }
        String rest = line.substring(name.end());
        String stripped = rest.stripLeading();
        boolean isQuoted = stripped.startsWith("\"") || stripped.startsWith("'");
        if (COMMAND.matcher(name.group(1)).matches()) {
            return new Assignment(name.group(1), commandLine(stripped));
        }
        return new Assignment(name.group(1), isQuoted ? quoted(stripped) : unquoted(rest));
    }

    /** Quotes around its words are the command's own, and stay. */
    private static String commandLine(String text) {
        Matcher whole = WHOLLY_QUOTED.matcher(text);
        if (whole.matches()) {
            return whole.group(1) == null ? whole.group(2) : whole.group(1);
        }
        Matcher command = BEFORE_COMMENT.matcher(text);
        return command.lookingAt() ? command.group().strip() : text;
    }

    private static String quoted(String text) throws MalformedException {
        int closing = text.indexOf(text.charAt(0), 1);
        if (closing < 0 || !AFTER_QUOTE.matcher(text.substring(closing + 1)).matches()) {
            throw unmatchedQuote();
        }
        return text.substring(1, closing);
    }

    private static String unquoted(String text) throws MalformedException {
        int hash = text.indexOf('#');
        String value = (hash < 0 ? text : text.substring(0, hash)).trim();
        if (value.endsWith("\"")) {
            throw unmatchedQuote();
        }
        boolean joinedToValue = hash == 0 || (hash > 0 && !Character.isWhitespace(text.charAt(hash - 1)));
        if (joinedToValue || text.matches("\\s*#\\S.*")) {
            throw new MalformedException(
                    "has a # that may be part of the value: quote the value, or put spaces around a comment's #");
        }
        return value;
    }

    private static MalformedException unmatchedQuote() {
        return new MalformedException(
                "has an unmatched quote: put the whole value on one line, in a kind of quote that it does not hold");
    }
}
