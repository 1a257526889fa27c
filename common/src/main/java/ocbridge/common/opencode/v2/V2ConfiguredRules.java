package ocbridge.common.opencode.v2;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import ocbridge.common.opencode.Rule;
import ocbridge.common.opencode.wire.Agents;
import ocbridge.common.opencode.wire.Wire;
import org.jspecify.annotations.Nullable;

/** The rules that OpenCode's configuration gives an agent. */
final class V2ConfiguredRules {
    private static final Duration RECENT = Duration.ofMinutes(1);

    private record Key(@Nullable String directory, @Nullable String agent) {}

    private record Reading(List<Rule> rules, long atNanos) {}

    private final Wire wire;
    private final Map<Key, Reading> readings = new ConcurrentHashMap<>();

    V2ConfiguredRules(Wire wire) {
        this.wire = wire;
    }

    List<Rule> read(@Nullable String directory, @Nullable String agent) {
        JsonNode agents = wire.call("/api/agent")
                .query(V2Adapter.DIRECTORY, directory)
                .get()
                .path("data");
        List<Rule> rules = Agents.find(agents, "id", agent)
                .path("permissions")
                .valueStream()
                .map(rule -> new Rule(
                        rule.path("action").asText(),
                        rule.path("resource").asText(),
                        Rule.Effect.parse(rule.path("effect").asText())))
                .toList();
        readings.put(new Key(directory, agent), new Reading(rules, System.nanoTime()));
        return rules;
    }

    List<Rule> recent(@Nullable String directory, @Nullable String agent) {
        Reading last = readings.get(new Key(directory, agent));
        return last != null && System.nanoTime() - last.atNanos() < RECENT.toNanos()
                ? last.rules()
                : read(directory, agent);
    }

    void forget() {
        readings.clear();
    }
}
