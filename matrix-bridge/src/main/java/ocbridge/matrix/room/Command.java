package ocbridge.matrix.room;

import static java.util.Objects.requireNonNullElse;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import ocbridge.matrix.text.Phrase;

/** The table from which commands are both recognised and listed by {@code !help}. */
enum Command {
    NEW(Phrase.HELP_NEW),
    STOP(Phrase.HELP_STOP),
    STATUS(Phrase.HELP_STATUS),
    HELP(Phrase.HELP_HELP);

    record Call(Command command, String arguments) {}

    // Some clients keep "/" for themselves, and some send the "//" that gets round them. French keyboards add no-break
    // spaces.
    private static final Pattern FORM =
            Pattern.compile("[\\s\\h]*(?:!|//?)([a-zA-Z]+)(?:[\\s\\h]+(.*))?", Pattern.DOTALL);

    private final Phrase help;

    Command(Phrase help) {
        this.help = help;
    }

    /** Empty for an ordinary prompt, such as "!important" or "/etc/hosts is wrong". */
    static Optional<Call> parse(String text) {
        Matcher form = FORM.matcher(text.strip());
        if (!form.matches()) {
            return Optional.empty();
        }
        return Arrays.stream(values())
                .filter(command -> command.name().equalsIgnoreCase(form.group(1)))
                .findFirst()
                .map(command -> new Call(command, requireNonNullElse(form.group(2), "")));
    }

    String word() {
        return "!" + name().toLowerCase(Locale.ROOT);
    }

    Phrase help() {
        return help;
    }
}
