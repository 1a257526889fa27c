package ocbridge.common.agent.acp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import ocbridge.common.agent.BackendName;
import ocbridge.common.agent.ModelRef;
import ocbridge.common.text.Json;
import org.jspecify.annotations.Nullable;

/** The modes and models of one session. Agents offer them as configuration options, in older fields, or both. */
record SessionOptions(Selector modes, Selector models) {
    static final SessionOptions NONE = of(Json.object());

    /** @param configId null if the older method sets it */
    record Selector(String category, @Nullable String configId, List<String> values, String current) {
        String method() {
            return configId == null ? "session/set_" + category : "session/set_config_option";
        }

        ObjectNode params(String session, String value) {
            ObjectNode params = Json.object().put("sessionId", session);
            return configId == null
                    ? params.put(category + "Id", value)
                    : params.put("configId", configId).put("value", value);
        }

        Selector at(String value) {
            return new Selector(category, configId, values, value);
        }
    }

    /** From the response that made, loaded or resumed the session. */
    static SessionOptions of(JsonNode opened) {
        Selector modes = new Selector(
                "mode",
                null,
                fieldOfEach(opened.at("/modes/availableModes"), "id"),
                opened.at("/modes/currentModeId").asText());
        Selector models = new Selector(
                "model",
                null,
                fieldOfEach(opened.at("/models/availableModels"), "modelId"),
                opened.at("/models/currentModelId").asText());
        return new SessionOptions(modes, models).with(opened.path("configOptions"));
    }

    SessionOptions with(JsonNode configOptions) {
        return new SessionOptions(configured(configOptions, modes), configured(configOptions, models));
    }

    SessionOptions inMode(String mode) {
        return new SessionOptions(modes.at(mode), models);
    }

    SessionOptions withModel(String model) {
        return new SessionOptions(modes, models.at(model));
    }

    private static Selector configured(JsonNode options, Selector otherwise) {
        return options.valueStream()
                .filter(option -> option.path("category").asText().equals(otherwise.category()))
                .findFirst()
                .map(option -> new Selector(
                        otherwise.category(),
                        option.path("id").asText(),
                        // The values may be in groups.
                        option.path("options").findValuesAsText("value"),
                        option.path("currentValue").asText()))
                .orElse(otherwise);
    }

    private static List<String> fieldOfEach(JsonNode array, String field) {
        return array.valueStream().map(item -> item.path(field).asText()).toList();
    }

    /** A model whose name has no provider is listed under the backend's name. */
    static ModelRef modelRef(BackendName backend, String model) {
        return ModelRef.parse(model).orElseGet(() -> new ModelRef(backend.value(), model));
    }
}
