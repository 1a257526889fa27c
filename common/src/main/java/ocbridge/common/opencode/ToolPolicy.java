package ocbridge.common.opencode;

import java.util.List;
import java.util.stream.Stream;

/** What a session's agent may do. A session's rules come after OpenCode's configured ones, so they win. */
public sealed interface ToolPolicy {
    /** @param configured the rules that OpenCode's configuration gives the session's agent */
    List<Rule> rules(List<Rule> configured);

    /** If not, the configured rules need not be fetched. */
    default boolean dependsOnConfiguration() {
        return false;
    }

    /** Leaves everything to OpenCode's configuration. */
    record AsConfigured() implements ToolPolicy {
        @Override
        public List<Rule> rules(List<Rule> configured) {
            return List.of();
        }
    }

    record NoTools() implements ToolPolicy {
        @Override
        public List<Rule> rules(List<Rule> configured) {
            return List.of(new Rule(Rule.ANY, Rule.ANY, Rule.Effect.DENY));
        }
    }

    /**
     * Shell commands and files outside the folder ask. A bare {@code ask} would override a configured {@code deny}, so
     * the configured rules are restated, tightened.
     */
    record AskFirst() implements ToolPolicy {
        /** Where OpenCode keeps a tool's output that was too long for the model. */
        private static final String OWN_OUTPUT = "/opencode/tool-output/*";

        @Override
        public List<Rule> rules(List<Rule> configured) {
            return Stream.of(Rule.SHELL, Rule.OUTSIDE_FOLDER)
                    .flatMap(action -> Rule.restate(action, configured).stream())
                    .map(AskFirst::tighten)
                    .toList();
        }

        private static Rule tighten(Rule rule) {
            boolean isOwnOutput =
                    rule.action().equals(Rule.OUTSIDE_FOLDER) && rule.resource().endsWith(OWN_OUTPUT);
            return rule.effect() == Rule.Effect.ALLOW && !isOwnOutput
                    ? new Rule(rule.action(), rule.resource(), Rule.Effect.ASK)
                    : rule;
        }

        @Override
        public boolean dependsOnConfiguration() {
            return true;
        }
    }
}
