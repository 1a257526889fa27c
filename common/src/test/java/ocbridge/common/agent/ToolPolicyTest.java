package ocbridge.common.agent;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class ToolPolicyTest {
    private static final List<String> RESOURCES =
            List.of("", "git", "git status", "git push", "rm -rf x", "/etc/hosts", "ls");

    @Provide
    Arbitrary<List<Rule>> configurations() {
        return Combinators.combine(
                        Arbitraries.of("*", "shell", "sh*", "external_directory", "ext*", "read"),
                        Arbitraries.of("*", "**", "git *", "git push", "rm *", "/etc/*", "l?"),
                        Arbitraries.of(Rule.Effect.class))
                .as(Rule::new)
                .list()
                .ofMaxSize(8);
    }

    @Property(seed = "1")
    void askFirstKeepsEveryDenyAndAsksForTheRest(@ForAll("configurations") List<Rule> configured) {
        for (String action : List.of(Rule.SHELL, Rule.OUTSIDE_FOLDER)) {
            for (String resource : RESOURCES) {
                boolean denied = Rule.decide(configured, action, resource) == Rule.Effect.DENY;
                assertThat(decide(new ToolPolicy.AskFirst(), configured, action, resource))
                        .as("%s %s", action, resource)
                        .isEqualTo(denied ? Rule.Effect.DENY : Rule.Effect.ASK);
            }
        }
    }

    @Property(seed = "2")
    void askFirstLeavesOtherToolsAsConfigured(@ForAll("configurations") List<Rule> configured) {
        for (String resource : RESOURCES) {
            assertThat(decide(new ToolPolicy.AskFirst(), configured, "read", resource))
                    .isEqualTo(Rule.decide(configured, "read", resource));
        }
    }

    @Property(seed = "3")
    void noToolsDeniesWhateverIsConfigured(@ForAll("configurations") List<Rule> configured) {
        for (String action : List.of(Rule.SHELL, Rule.OUTSIDE_FOLDER, "read", "edit")) {
            assertThat(decide(new ToolPolicy.NoTools(), configured, action, "ls"))
                    .isEqualTo(Rule.Effect.DENY);
        }
    }

    private static Rule.Effect decide(ToolPolicy policy, List<Rule> configured, String action, String resource) {
        return Rule.decide(
                Stream.concat(configured.stream(), policy.rules(configured).stream())
                        .toList(),
                action,
                resource);
    }
}
