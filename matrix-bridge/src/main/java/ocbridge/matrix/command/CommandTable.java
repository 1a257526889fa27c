package ocbridge.matrix.command;

import static java.util.Objects.requireNonNullElse;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import ocbridge.common.phrase.Phrase;
import ocbridge.matrix.messenger.RoomMessenger;

public final class CommandTable {
    public record Call(Command command, String arguments) {}

    // Some clients keep "/" for themselves, and some send the "//" that gets round them. French keyboards add no-break
    // spaces.
    private static final Pattern FORM =
            Pattern.compile("[\\s\\h]*(?:!|//?)([a-zA-Z]+)(?:[\\s\\h]+(.*))?", Pattern.DOTALL);

    private static final Pattern PLACEHOLDER = Pattern.compile("name|reason|text|prompt");
    private final Map<String, Command> commands = new LinkedHashMap<>();

    public CommandTable(RoomMessenger messenger, List<Command> listed) {
        listed.forEach(command -> commands.put(command.word(), command));
        commands.put(
                "help",
                Command.transactional(
                        "help", "", Phrase.HELP_HELP, call -> messenger.say(call.place(), help(messenger))));
    }

    /** Empty for an ordinary prompt, such as "!important" or "/etc/hosts is wrong". */
    public Optional<Call> parse(String text) {
        Matcher form = FORM.matcher(text.strip());
        return form.matches()
                ? Optional.ofNullable(commands.get(form.group(1).toLowerCase(Locale.ROOT)))
                        .map(command -> new Call(command, requireNonNullElse(form.group(2), "")))
                : Optional.empty();
    }

    private String help(RoomMessenger messenger) {
        return messenger.words(Phrase.HELP)
                + commands.values().stream()
                        .map(command -> "\n!" + (command.word() + " " + usage(messenger, command)).strip() + " — "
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
