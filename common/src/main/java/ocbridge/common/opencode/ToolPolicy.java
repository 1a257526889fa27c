package ocbridge.common.opencode;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What a session's agent may do. A session's rules come after OpenCode's configured ones, so they win. */
public sealed interface ToolPolicy {
    /** @param configured the rules that OpenCode's configuration gives the session's agent */
    List<Rule> rules(List<Rule> configured);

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

    /** Shell commands and files outside the folder ask. */
    record AskFirst() implements ToolPolicy {
        @Override
        public List<Rule> rules(List<Rule> configured) {
            return Stream.of(Rule.SHELL, Rule.OUTSIDE_FOLDER)
                    .flatMap(action -> atMost(Rule.Effect.ASK, action, configured))
                    .toList();
        }
    }

    /** A bare {@code ask} would override a configured {@code deny}, so the configured rules are restated, tightened. */
    private static Stream<Rule> atMost(Rule.Effect loosest, String action, List<Rule> configured) {
        List<Rule> rules = new ArrayList<>(List.of(new Rule(action, Rule.ANY, Rule.Effect.ASK)));
        for (Rule rule : configured) {
            if (rule.covers(action)) {
                if (rule.resource().equals(Rule.ANY)) {
                    rules.clear();
                }
                rules.add(new Rule(
                        action, rule.resource(), rule.effect() == Rule.Effect.ALLOW ? loosest : rule.effect()));
            }
        }
        return rules.stream();
    }
}
