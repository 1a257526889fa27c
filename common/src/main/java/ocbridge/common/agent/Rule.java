package ocbridge.common.agent;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** A permission rule, with OpenCode v2's action names. Of the rules that match a call, the last one decides. */
public record Rule(String action, String resource, Effect effect) {
    public static final String ANY = "*";
    public static final String SHELL = "shell";
    public static final String READ = "read";
    public static final String EDIT = "edit";

    /** An edit that removes a file. OpenCode has no such action. */
    public static final String DELETE = "delete";

    /** v1 calls it "task". */
    public static final String SUBAGENT = "subagent";

    /** Where OpenCode keeps a tool's output that was too long for the model. */
    public static final String OWN_OUTPUT = "/opencode/tool-output/*";

    public static final String QUESTION = "question";
    public static final Set<String> READING = Set.of("read", "glob", "grep", "list");
    public static final String OUTSIDE_FOLDER = "external_directory";

    public enum Effect {
        ALLOW,
        ASK,
        DENY;

        /** An effect that we do not know is taken as the strictest. */
        public static Effect parse(String name) {
            return Arrays.stream(values())
                    .filter(effect -> effect.wireName().equals(name))
                    .findFirst()
                    .orElse(DENY);
        }

        public String wireName() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public boolean covers(String calledAction) {
        return Wildcard.matches(action, calledAction);
    }

    /** What OpenCode would decide. With no matching rule it asks. */
    public static Effect decide(List<Rule> rules, String action, String resource) {
        return rules.stream()
                .filter(rule -> rule.covers(action) && Wildcard.matches(rule.resource, resource))
                .reduce((earlier, later) -> later)
                .map(Rule::effect)
                .orElse(Effect.ASK);
    }

    /** What the rules say about one action, starting with a catch-all so that it overrides whatever came before. */
    public static List<Rule> restate(String action, List<Rule> rules) {
        List<Rule> restated = new ArrayList<>(List.of(new Rule(action, ANY, Effect.ASK)));
        for (Rule rule : rules) {
            if (rule.covers(action)) {
                if (rule.resource.equals(ANY)) {
                    restated.clear();
                }
                restated.add(new Rule(action, rule.resource, rule.effect));
            }
        }
        return restated;
    }
}
