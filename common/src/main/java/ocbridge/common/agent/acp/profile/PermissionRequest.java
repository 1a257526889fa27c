package ocbridge.common.agent.acp.profile;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Optional;
import ocbridge.common.agent.Ask;
import ocbridge.common.agent.Rule;
import ocbridge.common.agent.ToolPolicy;
import ocbridge.common.text.Json;

/** A {@code session/request_permission}. Options are chosen by kind, and never one that the agent would remember. */
record PermissionRequest(Optional<Ask> ask, JsonNode options) implements AcpRequest {
    static PermissionRequest of(Ask ask, JsonNode options, ToolPolicy policy) {
        boolean mayAsk = policy instanceof ToolPolicy.AsConfigured
                || policy instanceof ToolPolicy.AskFirst
                || (ask instanceof Ask.Questions
                        && policy instanceof ToolPolicy.Only only
                        && only.allowed().contains(Rule.QUESTION));
        boolean canBeAllowedOnce = options.valueStream()
                .anyMatch(option -> option.path("kind").asText().equals("allow_once"));
        return new PermissionRequest(mayAsk && canBeAllowedOnce ? Optional.of(ask) : Optional.empty(), options);
    }

    @Override
    public ObjectNode approved(List<List<String>> answers) {
        return select("allow_once");
    }

    @Override
    public JsonNode denied(String reason) {
        return select("reject_once");
    }

    @Override
    public JsonNode cancelled() {
        return cancellation();
    }

    static ObjectNode cancellation() {
        return Json.object().set("outcome", Json.object().put("outcome", "cancelled"));
    }

    private ObjectNode select(String kind) {
        return options.valueStream()
                .filter(option -> option.path("kind").asText().equals(kind))
                .findFirst()
                .map(option -> Json.object()
                        .put("outcome", "selected")
                        .put("optionId", option.path("optionId").asText()))
                .map(outcome -> Json.object().<ObjectNode>set("outcome", outcome))
                .orElseGet(PermissionRequest::cancellation);
    }
}
