package ocbridge.common.agent.acp.profile;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Optional;
import ocbridge.common.agent.Ask;
import ocbridge.common.text.Json;

/** An {@code elicitation/create}. */
record Elicitation(JsonNode params) implements AcpRequest {
    @Override
    public Optional<Ask> ask() {
        return Optional.empty();
    }

    @Override
    public JsonNode approved(List<List<String>> answers) {
        return cancellation();
    }

    @Override
    public JsonNode denied(String reason) {
        return Json.object().put("action", "decline");
    }

    @Override
    public JsonNode cancelled() {
        return cancellation();
    }

    static JsonNode cancellation() {
        return Json.object().put("action", "cancel");
    }
}
