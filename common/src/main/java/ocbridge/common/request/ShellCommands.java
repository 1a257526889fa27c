package ocbridge.common.request;

import java.util.regex.Pattern;
import ocbridge.common.agent.Ask;
import ocbridge.common.agent.Rule;

/** Rules match the simple commands that the agent found in a command line. This checks the rest of the line. */
public final class ShellCommands {
    private static final Pattern HARMLESS_REDIRECTION = Pattern.compile("\\d?>(&\\d|\\s*/dev/null)(?![^\\s;|&)])");
    private static final Pattern SEPARATORS = Pattern.compile("[\\s;|&]*");

    private ShellCommands() {}

    /** Whether the line is its resources and nothing more: no output to a file, no assignment, no loop. */
    public static boolean isOnlyItsResources(Ask.Permission permission) {
        Ask.Input input = permission.input();
        if (input == null || input.command().isEmpty()) {
            return false;
        }
        String rest = plain(input.command());
        if (rest.contains(">")) {
            return false;
        }
        for (String resource : permission.resources()) {
            rest = rest.replaceFirst(Pattern.quote(plain(resource)), "");
        }
        return SEPARATORS.matcher(rest).matches();
    }

    /** Whether "always" would cover the same request next time. */
    public static boolean canBeGranted(Ask.Permission permission) {
        return !permission.patterns().isEmpty()
                && (!permission.action().equals(Rule.SHELL) || isOnlyItsResources(permission));
    }

    public static String plain(String command) {
        return HARMLESS_REDIRECTION.matcher(command).replaceAll("").strip();
    }
}
