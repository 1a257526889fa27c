package ocbridge.common.agent;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** What a session's agent may do. A session's rules come after OpenCode's configured ones, so they win. */
public sealed interface ToolPolicy {
    /** @param configured the rules that OpenCode's configuration gives the session's agent */
    List<Rule> rules(List<Rule> configured);

    /** If not, the configured rules need not be fetched. */
    default boolean dependsOnConfiguration() {
        return false;
    }

    default boolean allowsSubagents() {
        return true;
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
     * These tools and no other, inside the folder. Nobody is asked about an allowed one, so what the configuration would ask about is denied.
     */
    record Only(Set<String> allowed, Set<String> asked) implements ToolPolicy {
        @Override
        public List<Rule> rules(List<Rule> configured) {
            List<Rule> rules = new ArrayList<>(List.of(new Rule(Rule.ANY, Rule.ANY, Rule.Effect.DENY)));
            Stream.concat(allowed.stream(), asked.stream())
                    .sorted()
                    .flatMap(action -> Rule.restate(action, configured).stream())
                    .map(this::tighten)
                    .forEach(rules::add);
            return rules;
        }

        private Rule tighten(Rule rule) {
            Rule.Effect effect = asked.contains(rule.action()) && rule.effect() != Rule.Effect.DENY
                    ? Rule.Effect.ASK
                    : rule.effect() == Rule.Effect.ALLOW ? Rule.Effect.ALLOW : Rule.Effect.DENY;
            return new Rule(rule.action(), rule.resource(), effect);
        }

        @Override
        public boolean dependsOnConfiguration() {
            return true;
        }

        @Override
        public boolean allowsSubagents() {
            return false;
        }
    }

    /**
     * Shell commands and files outside the folder ask. A bare {@code ask} would override a configured {@code deny}, so
     * the configured rules are restated, tightened.
     *
     * @param beforeEdits whether edits ask too, as they must when somebody less trusted can put words to the agent
     */
    record AskFirst(boolean beforeEdits) implements ToolPolicy {
        public AskFirst() {
            this(false);
        }

        @Override
        public List<Rule> rules(List<Rule> configured) {
            return (beforeEdits
                            ? Stream.of(Rule.SHELL, Rule.OUTSIDE_FOLDER, Rule.EDIT)
                            : Stream.of(Rule.SHELL, Rule.OUTSIDE_FOLDER))
                    .flatMap(action -> Rule.restate(action, configured).stream())
                    .map(AskFirst::tighten)
                    .toList();
        }

        private static Rule tighten(Rule rule) {
            boolean isOwnOutput =
                    rule.action().equals(Rule.OUTSIDE_FOLDER) && rule.resource().endsWith(Rule.OWN_OUTPUT);
            return rule.effect() == Rule.Effect.ALLOW && !isOwnOutput
                    ? new Rule(rule.action(), rule.resource(), Rule.Effect.ASK)
                    : rule;
        }

        @Override
        public boolean dependsOnConfiguration() {
            return true;
        }
    }

    /**
     * For a session whose requests a program answers. An "always" given in OpenCode itself would keep it from being asked.
     *
     * @param shields rules for reading and editing, which "always" grants for all files at once
     */
    record Unattended(Only only, List<Rule> shields) implements ToolPolicy {
        @Override
        public List<Rule> rules(List<Rule> configured) {
            return only.rules(configured);
        }

        /** The rules to append to cancel those grants. On v2, a denial overrides a grant. */
        public List<Rule> against(List<Rule> granted) {
            return granted.stream()
                    .flatMap(grant -> Set.of(Rule.READ, Rule.EDIT).contains(grant.action())
                            ? shields.stream().filter(shield -> shield.action().equals(grant.action()))
                            : Stream.of(new Rule(grant.action(), grant.resource(), Rule.Effect.DENY))
                                    .filter(denial -> only.asked().contains(denial.action())))
                    .distinct()
                    .toList();
        }

        @Override
        public boolean dependsOnConfiguration() {
            return true;
        }

        /** On v1, subagents inherit only denials, so the policy would not bind them. */
        @Override
        public boolean allowsSubagents() {
            return false;
        }
    }
}
