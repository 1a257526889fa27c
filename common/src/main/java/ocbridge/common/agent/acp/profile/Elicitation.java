package ocbridge.common.agent.acp.profile;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import ocbridge.common.agent.Ask;
import ocbridge.common.text.Json;

/** An {@code elicitation/create}: a form, each of whose fields is a question. */
record Elicitation(JsonNode params) implements AcpRequest {
    /** Claude Code and OpenCode follow each choice with a field for free text, named so. */
    private static final String FREE_TEXT = "_custom";

    private JsonNode fields() {
        return params.at("/requestedSchema/properties");
    }

    private List<String> keys() {
        return fields().propertyStream()
                .map(Map.Entry::getKey)
                .filter(key ->
                        !(key.endsWith(FREE_TEXT) && fields().has(key.substring(0, key.length() - FREE_TEXT.length()))))
                .toList();
    }

    @Override
    public Optional<Ask> ask() {
        if (!params.path("mode").asText("form").equals("form")) {
            return Optional.empty();
        }
        // A form with no field asks for consent.
        return Optional.of(
                keys().isEmpty()
                        ? new Ask.Permission("confirm", params.path("message").asText(), List.of(), List.of(), null)
                        : new Ask.Questions(keys().stream().map(this::question).toList()));
    }

    private Ask.Question question(String key) {
        JsonNode field = fields().path(key);
        String message = params.path("message").asText();
        String text;
        if (fields().has(key + FREE_TEXT)) {
            text = field.path("description").asText(message);
        } else {
            String label = field.path("description").asText(field.path("title").asText(key));
            text = key.equals(keys().get(0)) ? (message + "\n" + label).strip() : label;
        }
        return new Ask.Question(
                key, text, options(field), field.path("type").asText().equals("array"));
    }

    private static List<Ask.Option> options(JsonNode field) {
        if (field.path("type").asText().equals("boolean")) {
            return Stream.of("true", "false")
                    .map(value -> new Ask.Option(value, value, ""))
                    .toList();
        }
        JsonNode choices = field.has("items") ? field.path("items") : field;
        return Stream.of("oneOf", "anyOf", "enum")
                .flatMap(list -> choices.path(list).valueStream())
                .map(choice -> {
                    String value = choice.path("const").asText(choice.asText());
                    return new Ask.Option(
                            value,
                            choice.path("title").asText(value),
                            choice.path("description").asText());
                })
                .toList();
    }

    /** Declines if an answer does not fit its field, since the agent would take it for a valid one. */
    @Override
    public JsonNode approved(List<List<String>> answers) {
        ObjectNode result = Json.object().put("action", "accept");
        ObjectNode content = result.putObject("content");
        List<String> keys = keys();
        for (int i = 0; i < Math.min(keys.size(), answers.size()); i++) {
            String key = keys.get(i);
            Optional<JsonNode> value = value(fields().path(key), answers.get(i));
            if (value.isPresent()) {
                content.set(key, value.get());
            } else if (fields().has(key + FREE_TEXT)) {
                content.put(key + FREE_TEXT, String.join(", ", answers.get(i)));
            } else {
                return denied("");
            }
        }
        return result;
    }

    private static Optional<JsonNode> value(JsonNode field, List<String> answer) {
        List<String> offered = options(field).stream().map(Ask.Option::value).toList();
        if (!offered.isEmpty() && !offered.containsAll(answer)) {
            return Optional.empty();
        }
        String text = String.join(", ", answer);
        return switch (field.path("type").asText()) {
            case "array" -> Optional.of(Json.MAPPER.valueToTree(answer));
            case "boolean" -> Optional.of(Json.read(text)).filter(JsonNode::isBoolean);
            case "integer" -> Optional.of(Json.read(text)).filter(JsonNode::isIntegralNumber);
            case "number" -> Optional.of(Json.read(text.replace(',', '.'))).filter(JsonNode::isNumber);
            default -> Optional.of(Json.MAPPER.valueToTree(text));
        };
    }

    @Override
    public JsonNode denied(String reason) {
        boolean takesText = keys().stream().limit(1).anyMatch(key -> fields().has(key + FREE_TEXT));
        return takesText && !reason.isEmpty()
                ? approved(List.of(List.of(AcpRequest.declining(reason))))
                : Json.object().put("action", "decline");
    }

    @Override
    public JsonNode cancelled() {
        return cancellation();
    }

    static JsonNode cancellation() {
        return Json.object().put("action", "cancel");
    }
}
