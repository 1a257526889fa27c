package ocbridge.common.agent.opencode.v1;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import ocbridge.common.agent.Rule;
import ocbridge.common.agent.SessionSetup;
import ocbridge.common.agent.ToolPolicy;
import ocbridge.common.agent.Wildcard;
import ocbridge.common.agent.opencode.wire.Agents;
import ocbridge.common.agent.opencode.wire.OpenCodeHttp;
import ocbridge.common.text.Json;
import org.jspecify.annotations.Nullable;

/** A session's permission rules, under v1's names for them. */
final class V1Rules {
    private static final String SUBAGENT = "task";
    private static final String SHELL = "bash";

    private final OpenCodeHttp wire;

    V1Rules(OpenCodeHttp wire) {
        this.wire = wire;
    }

    /** Those of our stricter policies, which a later one may say nothing about. */
    private static final List<String> TIGHTENED =
            List.of(Rule.SHELL, Rule.OUTSIDE_FOLDER, Rule.EDIT, Rule.READ, SUBAGENT);

    /** @param stored the session's rules so far, which cannot be removed */
    ArrayNode of(@Nullable String directory, SessionSetup setup, List<JsonNode> stored) {
        List<Rule> rules = new ArrayList<>();
        boolean wasStricter = stored.stream()
                .anyMatch(rule -> rule.path("permission").asText().equals(Rule.EDIT)
                        && rule.path("action").asText().equals("ask"));
        if (setup.tools().dependsOnConfiguration() || wasStricter) {
            JsonNode agents =
                    wire.call("/agent").query(V1Adapter.DIRECTORY, directory).get();
            List<Rule> configured = rulesOf(Agents.find(agents, "name", setup.agent()));
            if (wasStricter) {
                TIGHTENED.forEach(action -> rules.addAll(Rule.restate(action, configured)));
            }
            rules.addAll(setup.tools().rules(configured));
            if (setup.tools().equals(new ToolPolicy.AskFirst(true))) {
                // A subagent inherits only denials, and would edit unasked.
                rules.add(new Rule(SUBAGENT, Rule.ANY, Rule.Effect.DENY));
            } else if (setup.tools().dependsOnConfiguration() && setup.tools().allowsSubagents()) {
                rules.addAll(subagentRules(agents, configured));
            }
        } else {
            rules.addAll(setup.tools().rules(List.of()));
        }
        rules.addAll(setup.serverRules());
        ArrayNode json = Json.MAPPER.createArrayNode();
        for (Rule rule : rules) {
            json.addObject()
                    .put("permission", rule.action().equals(Rule.SHELL) ? SHELL : rule.action())
                    .put("pattern", rule.resource())
                    .put("action", rule.effect().wireName());
        }
        return json;
    }

    /** A subagent inherits only {@code deny}. One that would run commands without asking is therefore not started. */
    private static List<Rule> subagentRules(JsonNode agents, List<Rule> configured) {
        Stream<Rule> denials = agents.valueStream()
                .filter(V1Rules::runsUnasked)
                .map(agent -> new Rule(SUBAGENT, agent.path("name").asText(), Rule.Effect.DENY));
        return Stream.concat(Rule.restate(SUBAGENT, configured).stream(), denials)
                .toList();
    }

    static boolean runsUnasked(JsonNode agent) {
        List<Rule> rules = rulesOf(agent);
        return Rule.restate(Rule.SHELL, rules).stream().anyMatch(rule -> rule.effect() == Rule.Effect.ALLOW)
                || Rule.decide(rules, Rule.OUTSIDE_FOLDER, Rule.ANY) == Rule.Effect.ALLOW;
    }

    private static List<Rule> rulesOf(JsonNode agent) {
        return agent.path("permission")
                .valueStream()
                .map(rule -> new Rule(
                        ourAction(rule.path("permission").asText()),
                        rule.path("pattern").asText(),
                        Rule.Effect.parse(rule.path("action").asText())))
                .toList();
    }

    /** A pattern such as {@code ba*} covers v1's name for the shell and not ours. */
    static String ourAction(String action) {
        return !action.equals(Rule.ANY) && Wildcard.matches(action, SHELL) ? Rule.SHELL : action;
    }
}
