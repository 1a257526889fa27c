package ocbridge.common.control;

import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.opencode.ModelRef;
import ocbridge.common.opencode.OpenCode;
import ocbridge.common.opencode.Workbench;
import ocbridge.common.turn.Sessions;

/** What OpenCode offers in a conversation's project. Every method calls it. */
public record Catalogue(OpenCode openCode, Sessions sessions) {
    // The template, or a replacement pattern, may supply the other half.
    private static final Pattern MAY_FORM_SHELL = Pattern.compile("`|\\$['&]");

    public Menu<ModelRef> models(Conversation conversation) {
        return sorted(openCode.workbench().models(sessions.directory(conversation)), ModelRef::toString);
    }

    public Menu<String> agents(Conversation conversation) {
        return sorted(openCode.workbench().agents(sessions.directory(conversation)), name -> name);
    }

    public Menu<Workbench.Routine> routines(Conversation conversation) {
        return sorted(
                openCode.workbench()
                        .routines(
                                sessions.directory(conversation),
                                conversation.choices().agent()),
                Workbench.Routine::name);
    }

    /** OpenCode puts the arguments into the template first, and then runs what stands in {@code !`…`}. */
    public static boolean runsUnasked(Workbench.Routine routine, String arguments) {
        String unquoted = arguments.replaceAll("[\"']", "");
        return routine.runsUnasked()
                || MAY_FORM_SHELL.matcher(arguments).find()
                || routine.unaskingAgents().stream().anyMatch(agent -> unquoted.contains("@" + agent));
    }

    private static <T> Menu<T> sorted(List<T> items, Function<T, String> name) {
        return new Menu<>(items.stream().sorted(Comparator.comparing(name)).toList(), name);
    }
}
