package ocbridge.common.agent.opencode.v1;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import ocbridge.common.agent.AgentCommands;
import ocbridge.common.agent.Compaction;
import ocbridge.common.agent.ModelRef;
import ocbridge.common.agent.Reply;
import ocbridge.common.agent.Session;
import ocbridge.common.agent.SessionSetup;
import ocbridge.common.agent.opencode.wire.OpenCodeHttp;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.failure.Failure;
import ocbridge.common.text.Json;
import org.jspecify.annotations.Nullable;

record V1Commands(OpenCodeHttp wire, V1History history, V1Instances instances) implements AgentCommands, Compaction {
    private static final Pattern INLINE_SHELL = Pattern.compile("!`[^`]+`");

    @Override
    public List<AgentCommand> commands(@Nullable String directory, @Nullable String agent) {
        JsonNode agents = instances.list("/agent", directory);
        List<String> unasking = agents.valueStream()
                .filter(V1Rules::runsUnasked)
                .map(one -> one.path("name").asText())
                .toList();
        return instances
                .list("/command", directory)
                .valueStream()
                .map(command -> new AgentCommand(
                        command.path("name").asText(),
                        runsUnasked(command, agents, agent)
                                || unasking.stream()
                                        .anyMatch(name -> command.path("template")
                                                .asText()
                                                .contains("@" + name)),
                        unasking))
                .toList();
    }

    /** A template's inline shell obeys no rule, and a subtask inherits only {@code deny}. */
    private static boolean runsUnasked(JsonNode command, JsonNode agents, @Nullable String chosen) {
        String name = Json.text(command.path("agent")).orElse(chosen);
        return INLINE_SHELL.matcher(command.path("template").asText()).find()
                || agents.valueStream()
                        .filter(agent ->
                                name == null || name.equals(agent.path("name").asText()))
                        .limit(1)
                        .filter(agent -> command.path("subtask").asBoolean()
                                || agent.path("mode").asText().equals("subagent"))
                        .anyMatch(V1Rules::runsUnasked);
    }

    @Override
    public Instant mark(Session session) {
        return history.latestTime(session);
    }

    @Override
    public void run(Session session, SessionSetup setup, String name, String arguments) {
        ObjectNode body = Json.object().put("command", name).put("arguments", arguments);
        if (setup.model() != null) {
            body.put("model", setup.model().toString());
        }
        if (setup.agent() != null) {
            body.put("agent", setup.agent());
        }
        V1Launch.post(wire, wire.call("/session/{}/command", session.id().value()), body);
    }

    @Override
    public void compact(Session session, SessionSetup setup) {
        ModelRef model = Optional.ofNullable(setup.model()).orElseGet(() -> lastModel(session));
        V1Launch.post(
                wire,
                wire.call("/session/{}/summarize", session.id().value()),
                Json.object().put("providerID", model.provider()).put("modelID", model.model()));
    }

    private ModelRef lastModel(Session session) {
        return history.newestFirst(session)
                .filter(V1Replies::isFromUser)
                .map(message -> message.at("/info/model"))
                .map(model -> new ModelRef(
                        model.path("providerID").asText(), model.path("modelID").asText()))
                .findFirst()
                .orElseThrow(() -> new BridgeException(Failure.Kind.UPSTREAM_REFUSED, "the session is empty"));
    }

    @Override
    public Optional<Reply> readRun(Session session, Instant mark) {
        return V1Replies.ofCommand(history.after(session, mark));
    }

    @Override
    public Optional<Reply> readCompaction(Session session, Instant mark) {
        return V1Replies.ofCompaction(history.after(session, mark));
    }
}
