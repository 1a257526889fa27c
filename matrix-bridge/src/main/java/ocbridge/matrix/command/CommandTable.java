package ocbridge.matrix.command;

import java.text.Normalizer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ocbridge.common.phrase.Phrase;
import ocbridge.matrix.messenger.RoomMessenger;

public final class CommandTable {
    public record Call(Command command, String arguments) {
        public boolean isSuggestion() {
            return command.word().isEmpty();
        }

        public boolean has(Command.Trait trait) {
            return command.traits().contains(trait);
        }

        public boolean onlyStopsWork() {
            return command.onlyStopsWork().test(arguments);
        }
    }

    // Some clients keep "/" for themselves, and some send the "//" that gets round them. Keyboards add a space after
    // the mark, no-break spaces, invisible direction marks and punctuation.
    private static final Pattern FORM = Pattern.compile(
            "[\\s\\h\\p{Cf}]*+(?<mark>[!！]++|//?)(?<gap>\\h*+)(?<word>[\\p{L}\\p{M}]++)\\p{Cf}*+" + "(?<rest>"
                    + Punctuation.MARK + "*+(?:[\\s\\h].*)?)",
            Pattern.DOTALL);
    private static final Set<String> CANNOT_BE_TAKEN_BACK =
            Set.of("allow", "always", "new", "undo", "redo", "merge", "discard");
    private static final List<String> MOST_NEEDED = List.of("stop", "new", "status", "allow", "deny", "changes");
    private static final Set<String> NOT_AFTER_A_GAP = Set.of("away", "commit");
    private static final Map<String, String> ALIASES =
            Map.of("aide", "help", "branche", "branch", "session", "sessions");
    /** A usage that ends in the user's own words, which keep their punctuation. */
    private static final Pattern FREE_TEXT = Pattern.compile("reason|text|prompt|ticket|arguments|message|title");
    /** A shorter word after "/" is more likely a folder, such as "/usr". */
    private static final int MIN_MISTYPED_AFTER_SLASH = 4;

    private static final Pattern PLACEHOLDER = Pattern.compile("name|path|reason|text|prompt|file|words|title|when");
    private final Map<String, Command> commands = new LinkedHashMap<>();

    public CommandTable(RoomMessenger messenger, List<Command> listed) {
        listed.forEach(command -> commands.put(command.word(), command));
        commands.put(
                "help",
                Command.transactional(
                        "help", "", Phrase.HELP_HELP, call -> messenger.say(call.place(), help(messenger))));
    }

    /**
     * Empty for an ordinary prompt, such as "!important" or "/etc/hosts is wrong". A near miss gives a command that only
     * suggests the right one.
     */
    public Optional<Call> parse(String text) {
        Matcher form = FORM.matcher(text.strip());
        if (!form.matches()) {
            return Optional.empty();
        }

        String mark = form.group("mark");
        String rest = form.group("rest");
        String word = Normalizer.normalize(form.group("word"), Normalizer.Form.NFKD)
                .replaceAll("\\p{M}", "")
                .toLowerCase(Locale.ROOT);
        String arguments = Punctuation.isAll(rest) ? "" : Punctuation.withoutLeading(rest);
        Command command = commands.get(ALIASES.getOrDefault(word, word));
        if (command == null || (mark.length() > 1 && !mark.equals("//"))) {
            boolean isLone = Punctuation.withoutTrailing(arguments).matches("(#?\\d+)?");
            return isLone && (!mark.startsWith("/") || word.length() >= MIN_MISTYPED_AFTER_SLASH)
                    ? suggestion(word)
                    : Optional.empty();
        }

        // "// run twice" is a comment, and "! new idea" must not forget the session. A stop is taken at its word.
        boolean hasGap = !form.group("gap").isEmpty();
        boolean isLoose = hasGap || rest.matches("(?s)" + Punctuation.MARK + ".*");
        boolean takesNothing = command.usage().isEmpty() && !word.equals("stop");
        if (!arguments.isEmpty() && ((hasGap && mark.equals("//")) || (isLoose && takesNothing))) {
            return Optional.empty();
        }
        String tidied = tidy(command, arguments);
        // "!allow?" may be a question, and "! away for lunch" a remark.
        boolean inDoubt = (CANNOT_BE_TAKEN_BACK.contains(word) && rest.matches("(?s).*[?？].*"))
                || (NOT_AFTER_A_GAP.contains(word) && hasGap && !tidied.matches("(?i)stop|status|"));
        return Optional.of(inDoubt ? suggest("!" + word) : new Call(command, tidied));
    }

    private static String tidy(Command command, String arguments) {
        String bare = Punctuation.withoutTrailing(arguments);
        boolean isKeyword = switch (command.word()) {
            case "away" -> bare.matches("(?i)stop|status|resume");
            case "run" -> bare.matches("[^\\s\\h]+");
            default -> !FREE_TEXT.matcher(command.usage()).find();
        };
        return isKeyword ? bare : arguments;
    }

    private Optional<Call> suggestion(String typed) {
        String near = Stream.concat(commands.keySet().stream(), ALIASES.keySet().stream())
                .filter(word -> NearMiss.of(typed, word))
                .map(word -> "!" + word)
                .collect(Collectors.joining(", "));
        return near.isEmpty() ? Optional.empty() : Optional.of(suggest(near));
    }

    private static Call suggest(String commands) {
        return new Call(new Command("", "", Phrase.HELP_HELP, call -> call.reply(Phrase.DID_YOU_MEAN, commands)), "");
    }

    private String help(RoomMessenger messenger) {
        return messenger.words(Phrase.HELP)
                + lines(messenger, MOST_NEEDED.stream().map(commands::get).filter(Objects::nonNull)) + "\n\n"
                + messenger.words(Phrase.HELP_MORE)
                + lines(messenger, commands.values().stream().filter(command -> !MOST_NEEDED.contains(command.word())));
    }

    private static String lines(RoomMessenger messenger, Stream<Command> listed) {
        return listed.map(command -> "\n!" + (command.word() + " " + usage(messenger, command)).strip() + " — "
                        + messenger.words(command.help()))
                .collect(Collectors.joining());
    }

    private static String usage(RoomMessenger messenger, Command command) {
        return PLACEHOLDER
                .matcher(command.usage())
                .replaceAll(word -> messenger.words(
                        Phrase.valueOf("ARGUMENT_" + word.group().toUpperCase(Locale.ROOT))));
    }
}
