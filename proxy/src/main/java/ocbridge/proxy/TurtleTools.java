package ocbridge.proxy;

import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import ocbridge.common.agent.Rule;
import ocbridge.common.agent.ToolPolicy;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.settings.SettingsReader;
import org.jspecify.annotations.Nullable;

/** @param workspace where turtles' sessions work, as a path on OpenCode's machine; null for the default project */
public record TurtleTools(Level level, @Nullable String workspace) {
    public enum Level {
        NONE,
        READ,
        /** Reading, and edits and commands that the admin approves one by one. */
        ASK
    }

    private static final Set<String> CHANGING = Set.of(Rule.EDIT, Rule.SHELL);

    static TurtleTools read(SettingsReader settings) {
        TurtleTools tools = new TurtleTools(
                settings.choice("TURTLE_TOOLS", Level.NONE),
                settings.path("TURTLE_WORKSPACE").map(Path::toString).orElse(null));
        if (tools.level != Level.NONE && tools.workspace == null) {
            settings.reject("TURTLE_WORKSPACE", "is not set: TURTLE_TOOLS needs a folder apart from your projects");
        }
        return tools;
    }

    /** A session made before the folder was set works somewhere else, and so stays without tools. */
    ToolPolicy policy(Conversation conversation, boolean canAnswer) {
        boolean inWorkspace =
                workspace != null && workspace.equals(conversation.choices().project());
        return policy(inWorkspace, canAnswer);
    }

    /** All that a new session's prompts may get. */
    List<ToolPolicy> policies() {
        return List.of(policy(true, true), policy(true, false));
    }

    private ToolPolicy policy(boolean inWorkspace, boolean canAnswer) {
        Set<String> actions = new HashSet<>(level != Level.NONE && inWorkspace ? Rule.READING : Set.of());
        if (canAnswer) {
            actions.add(Rule.QUESTION);
        }
        Set<String> asked = level == Level.ASK && inWorkspace ? CHANGING : Set.of();
        return actions.isEmpty() ? new ToolPolicy.NoTools() : new ToolPolicy.Only(actions, asked);
    }
}
