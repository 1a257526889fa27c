package ocbridge.e2e.model;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import ocbridge.e2e.rig.Json;

/** Assembles the chat-completions request that says the same as one in another dialect. */
final class ChatRequestBuilder {
    private final ObjectNode body = Json.object();
    private final ArrayNode messages = body.putArray("messages");
    private final ArrayNode tools = body.putArray("tools");

    ChatRequestBuilder(String model, boolean streamed) {
        body.put("model", model).put("stream", streamed);
    }

    /** The texts of content that is either a string or a list of parts. */
    static List<String> texts(JsonNode content) {
        return content.isTextual()
                ? List.of(content.asText())
                : Json.items(content).stream()
                        .filter(part -> part.has("text"))
                        .map(part -> part.path("text").asText())
                        .toList();
    }

    /** @param pictures each as a data URL */
    void message(String role, List<String> texts, List<String> pictures) {
        ArrayNode content = messages.addObject().put("role", role).putArray("content");
        texts.forEach(text -> content.addObject().put("type", "text").put("text", text));
        pictures.forEach(url -> content.addObject()
                .put("type", "image_url")
                .putObject("image_url")
                .put("url", url));
    }

    /** Marks a step in which the model called tools. */
    void toolStep() {
        messages.addObject().put("role", "assistant").putArray("tool_calls");
    }

    void toolResult(List<String> texts) {
        message("tool", texts, List.of());
    }

    void tool(JsonNode name, JsonNode schema) {
        tools.addObject().putObject("function").put("name", name.asText()).set("parameters", schema);
    }

    ChatRequest build() {
        return new ChatRequest(body);
    }
}
