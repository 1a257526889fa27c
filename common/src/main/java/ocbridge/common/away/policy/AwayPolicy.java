package ocbridge.common.away.policy;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import ocbridge.common.agent.Ask;
import ocbridge.common.agent.Rule;
import ocbridge.common.agent.ToolPolicy;
import ocbridge.common.phrase.Phrase;

/**
 * The admin's allowlist. {@link ForbiddenCommands} and {@link PathRules} hold what it cannot allow.
 *
 * @param commands OpenCode's patterns, each for one simple command
 */
public record AwayPolicy(List<String> commands, List<String> subagents, List<String> protectedPaths) {
    private static final Set<String> UNASKED = Set.of("glob", "grep", "list", "skill", "todoread", "todowrite");
    private static final Set<String> ASKED =
            Set.of(Rule.SHELL, Rule.EDIT, Rule.READ, Rule.OUTSIDE_FOLDER, Rule.SUBAGENT);

    /** The others are judged by their resources, since a request can be listed before its tool call is stored. */
    private static final Set<String> NEED_INPUT = Set.of(Rule.SHELL, Rule.SUBAGENT);

    /** Searches are not asked about: their requests name no file, and break v1's list of requests. */
    public ToolPolicy tools() {
        return new ToolPolicy.Unattended(new ToolPolicy.Only(UNASKED, ASKED), PathRules.shields(protectedPaths));
    }

    /** Empty if it is allowed. It looks at the folder, to see where links lead. */
    public Optional<Phrase> refusal(Ask ask, Path folder) {
        if (!(ask instanceof Ask.Permission permission)
                || permission.resources().isEmpty()) {
            return Optional.of(Phrase.REFUSAL_NOBODY);
        }
        Ask.Input input = permission.input();
        if (input == null && NEED_INPUT.contains(permission.action())) {
            return Optional.of(Phrase.REFUSAL_UNKNOWN_ARGUMENTS);
        }
        if (input != null && input.background()) {
            return Optional.of(Phrase.REFUSAL_BACKGROUND);
        }
        PathRules paths = new PathRules(folder, protectedPaths);
        if (permission.action().equals(Rule.SHELL)) {
            return new CommandRules(commands, paths)
                    .refusal(permission, requireNonNull(input).folder());
        }
        return permission.resources().stream()
                .flatMap(resource -> refusal(permission.action(), resource, paths).stream())
                .findFirst();
    }

    private Optional<Phrase> refusal(String action, String resource, PathRules paths) {
        return switch (action) {
            case Rule.READ -> paths.toRead(resource);
            case Rule.EDIT -> paths.toWrite(resource);
            case Rule.DELETE -> Optional.of(Phrase.REFUSAL_DELETING);
            case Rule.OUTSIDE_FOLDER ->
                resource.endsWith(Rule.OWN_OUTPUT) ? Optional.empty() : Optional.of(Phrase.REFUSAL_OUTSIDE);
            case Rule.SUBAGENT ->
                subagents.contains(resource) ? Optional.empty() : Optional.of(Phrase.REFUSAL_SUBAGENT);
            default -> Optional.of(Phrase.REFUSAL_TOOL);
        };
    }
}
