package ocbridge.common.away.policy;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import ocbridge.common.agent.Ask;
import ocbridge.common.agent.Wildcard;
import ocbridge.common.phrase.Phrase;
import ocbridge.common.request.ShellCommands;

/** OpenCode has split the line into simple commands. Whatever that leaves in doubt is refused. */
record CommandRules(List<String> allowed, PathRules paths) {
    /** Text in single quotes, text in double quotes that does not expand, and characters that mean nothing to a shell. */
    private static final Pattern PLAIN =
            Pattern.compile("(?:'[^'\\n]*+'|\"[^\"$`\\\\\\n]*+\"|[^'\"$`\\\\\\n*?\\[{<(]++)*+");

    private static final Pattern TILDE = Pattern.compile("(?<![^\\s=:])~");
    /** Runs the rest as it is. The way round an "always" that had to be turned into a denial. */
    private static final String NEUTRAL_PREFIX = "command ";

    Optional<Phrase> refusal(Ask.Permission permission, String workdir) {
        return permission.resources().stream()
                .flatMap(command -> ForbiddenCommands.reason(words(command)).stream())
                .findFirst()
                .or(() -> ShellCommands.isOnlyItsResources(permission)
                        ? Optional.empty()
                        : Optional.of(Phrase.REFUSAL_NOT_PLAIN))
                .or(() -> paths.toWrite(workdir))
                .or(() -> permission.resources().stream()
                        .flatMap(command -> refusal(command, workdir).stream())
                        .findFirst());
    }

    private Optional<Phrase> refusal(String command, String workdir) {
        String plain = ShellCommands.plain(command);
        if (!PLAIN.matcher(plain).matches() || TILDE.matcher(plain).find()) {
            return Optional.of(Phrase.REFUSAL_NOT_PLAIN);
        }
        String words = words(command);
        // The quotes are gone, so "git status x" in quotes would pass for git, and run a program of that name.
        if (allowed.stream().noneMatch(pattern -> Wildcard.matches(pattern, withoutPrefix(plain)))) {
            return Optional.of(Phrase.REFUSAL_COMMAND);
        }
        return Stream.of(words.split("[\\s=:,]+"))
                .skip(1)
                .flatMap(word -> asPath(word, workdir).stream())
                .findFirst();
    }

    /** Any argument may be a file that the command writes. */
    private Optional<Phrase> asPath(String word, String workdir) {
        String path = word.replaceFirst("^-\\w(?=[./])", "");
        if (path.matches("(.*/|-\\w*)?\\.\\.(/.*)?|-\\w+/.*")) {
            return Optional.of(Phrase.REFUSAL_OUTSIDE);
        }
        return paths.toWrite(path.startsWith("/") || workdir.isEmpty() ? path : workdir + "/" + path);
    }

    private static String words(String command) {
        return withoutPrefix(ShellCommands.plain(command))
                .replaceAll("[\"'\\\\]", "")
                .replaceAll("\\s+", " ");
    }

    private static String withoutPrefix(String command) {
        return command.startsWith(NEUTRAL_PREFIX) ? command.substring(NEUTRAL_PREFIX.length()) : command;
    }
}
