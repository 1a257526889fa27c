package ocbridge.daemon.environment;

import io.github.cdimascio.dotenv.DotenvEntry;
import io.github.cdimascio.dotenv.internal.DotenvParser;
import io.github.cdimascio.dotenv.internal.DotenvReader;
import java.util.List;
import java.util.Optional;

/**
 * One {@code NAME=value} line, read by dotenv-java. Left to itself that library keeps single quotes, cuts a password at
 * its {@code #} and drops all that follows an unclosed quote, so it gets one line at a time and its answer is checked.
 */
record Assignment(String name, String value) {
    /** The message completes "line 3 ". */
    static final class MalformedException extends Exception {
        private static final long serialVersionUID = 1L;

        MalformedException(String problem) {
            super(problem);
        }
    }

    static Assignment parse(String line) throws MalformedException {
        String bare = line.replaceFirst("^export\\s+(?=\\w)", "");
        int valueStart = bare.indexOf('=') + 1;
        String name = dotenv(bare.substring(0, valueStart))
                .orElseThrow(() -> new MalformedException("is not NAME=value; a comment starts with #"))
                .getKey();
        String typed = bare.substring(valueStart);
        String value = dotenv(bare).orElseThrow(Assignment::unmatchedQuote).getValue();
        return new Assignment(
                name,
                switch (typed.stripLeading().chars().findFirst().orElse(' ')) {
                    case '"' -> withoutQuote(value, "\"");
                    case '\'' -> insideSingleQuotes(value);
                    default -> uncut(value, typed);
                });
    }

    private static String insideSingleQuotes(String value) throws MalformedException {
        if (value.length() < 2 || !value.endsWith("'")) {
            throw unmatchedQuote();
        }
        return withoutQuote(value.substring(1, value.length() - 1), "'");
    }

    private static String withoutQuote(String value, String quote) throws MalformedException {
        if (value.contains(quote)) {
            throw unmatchedQuote();
        }
        return value;
    }

    private static String uncut(String value, String typed) throws MalformedException {
        int hash = typed.indexOf('#');
        boolean joinedToValue = hash == 0 || (hash > 0 && !Character.isWhitespace(typed.charAt(hash - 1)));
        if (joinedToValue || typed.matches("\\s*#\\S.*")) {
            throw new MalformedException(
                    "has a # that may be part of the value: quote the value, or put spaces around a comment's #");
        }
        return value;
    }

    private static MalformedException unmatchedQuote() {
        return new MalformedException(
                "has an unmatched quote: put the whole value on one line, in a kind of quote that it does not hold");
    }

    private static Optional<DotenvEntry> dotenv(String line) {
        DotenvReader oneLine = new DotenvReader("", "") {
            @Override
            public List<String> read() {
                return List.of(line);
            }
        };
        // Its exceptions would quote the line, so it is told to skip what it cannot read.
        return new DotenvParser(oneLine, /* throwIfMissing= */ false, /* throwIfMalformed= */ false)
                .parse().stream().findFirst();
    }
}
