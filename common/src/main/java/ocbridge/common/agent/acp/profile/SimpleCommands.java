package ocbridge.common.agent.acp.profile;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** ACP agents send a shell line whole. Grants match simple commands, so this splits the lines that are plain enough. */
final class SimpleCommands {
    private static final int MAX_LINE = 2000;
    private static final String PLAIN = "[\\p{L}\\p{N}_./:=,+@%~-]";
    private static final String WORD =
            "(?:[12]?>(?:&[12]|/dev/null)(?![^ ;|&])|(?:" + PLAIN + "|\\*|'[^']*+'|\"[^\"$`\\\\]*+\")++)";
    private static final Pattern COMMAND =
            Pattern.compile("\\G *+(([\\w./][\\w./+-]*+)(?: ++" + WORD + ")*+) *+(?:&&|\\|\\||[;|\\n]|\\z)");
    private static final Pattern START = Pattern.compile("\\S+ " + PLAIN + "+(?= |\\z)");
    private static final Set<String> KEYWORDS =
            Set.of("if", "for", "while", "until", "case", "select", "function", "coproc", "time");

    private SimpleCommands() {}

    /** Empty if the line holds anything else, such as a substitution, an assignment or output to a file. */
    static List<String> of(String line) {
        if (line.length() > MAX_LINE) {
            return List.of();
        }
        List<String> commands = new ArrayList<>();
        Matcher matcher = COMMAND.matcher(line);
        int end = 0;
        while (matcher.find() && !KEYWORDS.contains(matcher.group(2))) {
            commands.add(matcher.group(1));
            end = matcher.end();
        }
        return end == line.length() ? commands : List.of();
    }

    /** What "always" grants: the first two words and any others, or else exactly that command. Empty if it cannot be said. */
    static Optional<String> pattern(String command) {
        Matcher start = START.matcher(command);
        return start.lookingAt()
                ? Optional.of(start.group() + " *")
                : Optional.of(command).filter(SimpleCommands::isLiteral);
    }

    static boolean isLiteral(String pattern) {
        return !pattern.contains("*") && !pattern.contains("?");
    }
}
