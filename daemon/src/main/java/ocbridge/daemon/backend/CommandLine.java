package ocbridge.daemon.backend;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A simple command, read as a shell reads it: quotes, backslashes, {@code ~}, {@code $NAME} and leading assignments.
 * No shell runs it, so pipes and redirections are refused.
 *
 * @param assignments the {@code NAME=value} words before the program
 */
record CommandLine(Map<String, String> assignments, List<String> words) {
    private static final Pattern ASSIGNMENT = Pattern.compile("([A-Za-z_]\\w*)=");
    private static final Pattern VARIABLE = Pattern.compile("\\$(?:([A-Za-z_]\\w*)|\\{([A-Za-z_]\\w*)})");
    private static final Pattern HOME = Pattern.compile("~(?=/|\\s|$)");

    /** The message completes a sentence that starts with the setting's name. It never quotes a value. */
    static final class MalformedException extends Exception {
        private static final long serialVersionUID = 1L;

        MalformedException(String problem) {
            super(problem);
        }
    }

    /** @param variables those that the line may use */
    static CommandLine parse(String line, Map<String, String> variables) throws MalformedException {
        // The quotes around a path with spaces are gone once .env is read.
        if (line.startsWith("/") && Files.isRegularFile(Path.of(line))) {
            return new CommandLine(Map.of(), List.of(line));
        }
        // Text copied from a page often has no-break spaces.
        return new Parser(line.replace('\u00a0', ' '), variables).command();
    }

    private static final class Parser {
        private final String line;
        private final Map<String, String> variables;
        private int position;

        Parser(String line, Map<String, String> variables) {
            this.line = line;
            this.variables = variables;
        }

        CommandLine command() throws MalformedException {
            Map<String, String> assignments = new HashMap<>();
            List<String> words = new ArrayList<>();
            while (position < line.length()) {
                Matcher assignment = here(ASSIGNMENT);
                if (Character.isWhitespace(line.charAt(position))) {
                    position++;
                } else if (words.isEmpty() && assignment.lookingAt()) {
                    position = assignment.end();
                    assignments.put(assignment.group(1), word());
                } else {
                    words.add(word());
                }
            }
            if (words.isEmpty() || words.get(0).isEmpty()) {
                throw new MalformedException("names no program");
            }
            return new CommandLine(Map.copyOf(assignments), List.copyOf(words));
        }

        private String word() throws MalformedException {
            StringBuilder word = new StringBuilder();
            if (here(HOME).lookingAt()) {
                position++;
                word.append(variables.getOrDefault("HOME", System.getProperty("user.home")));
            }
            char quote = 0;
            while (position < line.length() && (quote != 0 || !Character.isWhitespace(line.charAt(position)))) {
                Matcher variable = here(VARIABLE);
                char next = line.charAt(position++);
                if (quote == 0 ? next == '"' || next == '\'' : next == quote) {
                    quote = quote == 0 ? next : 0;
                } else if (quote == '\'') {
                    word.append(next);
                } else if (next == '\\' && escapes(quote)) {
                    word.append(line.charAt(position++));
                } else if (variable.lookingAt()) {
                    position = variable.end();
                    word.append(valueOf(variable.group(1) == null ? variable.group(2) : variable.group(1)));
                } else if (next == '`'
                        || line.startsWith("$(", position - 1)
                        || (quote == 0 && "|&;<>".indexOf(next) >= 0)) {
                    throw new MalformedException(
                            "is not run by a shell, so it may not hold %s: quote it, or use a script".formatted(next));
                } else {
                    word.append(next);
                }
            }
            if (quote != 0) {
                throw new MalformedException("has an unmatched quote");
            }
            return word.toString();
        }

        private boolean escapes(char quote) {
            return position < line.length() && (quote == 0 || "\"\\$`".indexOf(line.charAt(position)) >= 0);
        }

        private String valueOf(String name) throws MalformedException {
            String value = variables.get(name);
            if (value == null) {
                throw new MalformedException("uses $%s, which is not set or is a secret of ocbridge".formatted(name));
            }
            return value;
        }

        private Matcher here(Pattern pattern) {
            return pattern.matcher(line).region(position, line.length());
        }
    }
}
