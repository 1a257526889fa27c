package ocbridge.common.agent.opencode.wire;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import ocbridge.common.agent.AgentRequests;
import ocbridge.common.agent.Ask;
import ocbridge.common.agent.Rule;
import ocbridge.common.text.Json;

/** Reads requests, which the two generations shape almost alike. */
public final class Asks {
    private static final Set<String> SHELL_INPUTS =
            Set.of("command", "description", "workdir", "timeout", "background");

    private static final Pattern REFUSED = Pattern.compile("The user (rejected|declined|dismissed) ");

    private Asks() {}

    /** @param input the tool call's. The resources leave out a command's operators, and on v1 its redirections */
    public static Ask.Permission permission(
            String action, JsonNode input, List<String> resources, List<String> patterns, String patch) {
        List<String> lines = new ArrayList<>();
        Optional<String> command = Json.text(input.path("command"))
                .filter(alone -> input.propertyStream().allMatch(field -> SHELL_INPUTS.contains(field.getKey())));
        if (command.isEmpty() || !action.equals(Rule.SHELL)) {
            lines.addAll(resources);
        }
        if (command.isPresent()) {
            lines.add(command.get());
        } else if (!patch.isEmpty()) {
            lines.add(patch);
        } else if (!input.isEmpty()) {
            lines.add(Json.write(input));
        }
        Ask.Input known = new Ask.Input(
                command.orElse(""),
                input.path("workdir").asText(""),
                input.path("background").asBoolean());
        return new Ask.Permission(
                action, String.join("\n", lines), resources, patterns, input.isObject() ? known : null);
    }

    /** A patch can also delete files, and move them to paths that its resources leave out. */
    public static Ask.Permission withFiles(Ask.Permission permission, JsonNode files) {
        boolean deletes = files.valueStream()
                .anyMatch(file ->
                        file.path("type").asText(file.path("status").asText()).startsWith("delete"));
        List<String> targets = files.valueStream()
                .flatMap(file -> Json.text(file.path("movePath")).stream())
                .toList();
        return new Ask.Permission(
                deletes ? Rule.DELETE : permission.action(),
                permission.subject(),
                Stream.concat(permission.resources().stream(), targets.stream()).toList(),
                permission.patterns(),
                permission.input());
    }

    public static Optional<AgentRequests.CallId> callId(JsonNode message, JsonNode id) {
        return Json.text(message).flatMap(holder -> Json.text(id).map(call -> new AgentRequests.CallId(holder, call)));
    }

    /** @param call a message's tool part, or an empty object */
    public static AgentRequests.CallState stateOf(JsonNode call) {
        JsonNode error = call.at("/state/error");
        boolean refused = error.path("type").asText().equals("permission.rejected")
                || REFUSED.matcher(error.path("message").asText(error.asText())).lookingAt();
        return switch (call.at("/state/status").asText()) {
            case "" -> AgentRequests.CallState.UNKNOWN;
            case "completed" -> AgentRequests.CallState.COMPLETED;
            case "error" -> refused ? AgentRequests.CallState.REFUSED : AgentRequests.CallState.FAILED;
            default -> AgentRequests.CallState.RUNNING;
        };
    }

    public static List<Ask.Option> options(JsonNode options) {
        return options.valueStream()
                .map(option -> new Ask.Option(
                        option.path("value").asText(option.path("label").asText()),
                        option.path("label").asText(),
                        option.path("description").asText()))
                .toList();
    }

    /** False if the request was answered already, or went with its turn. */
    public static boolean wasTaken(HttpResult answer) {
        if ((answer.status() == 404 || answer.status() == 409)
                && Json.read(answer.body()).isObject()) {
            return false;
        }
        answer.json();
        return true;
    }
}
