package ocbridge.e2e.model;

import static ocbridge.e2e.model.ChatRequestBuilder.texts;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.List;
import ocbridge.e2e.rig.Json;

/** Google's generateContent, which Gemini CLI speaks. Its path, not its body, asks for a stream. */
record GeminiDialect(boolean streamed) implements Dialect {
    @Override
    public ChatRequest read(JsonNode body) {
        ChatRequestBuilder chat = new ChatRequestBuilder("gemini", streamed);
        chat.message("system", texts(body.at("/systemInstruction/parts")), List.of());
        for (JsonNode message : body.path("contents")) {
            JsonNode parts = message.path("parts");
            parts.findValues("functionResponse")
                    .forEach(result ->
                            chat.toolResult(List.of(result.path("response").toString())));
            List<String> pictures = parts.findValues("inlineData").stream()
                    .map(image -> "data:%s;base64,%s"
                            .formatted(
                                    image.path("mimeType").asText(),
                                    image.path("data").asText()))
                    .toList();
            chat.message(message.path("role").asText().equals("model") ? "assistant" : "user", texts(parts), pictures);
            if (parts.findValue("functionCall") != null) {
                chat.toolStep();
            }
        }
        for (JsonNode group : body.path("tools")) {
            group.path("functionDeclarations")
                    .forEach(tool -> chat.tool(tool.path("name"), tool.path("parametersJsonSchema")));
        }
        return chat.build();
    }

    @Override
    public void write(ChatRequest request, Reply.Message message, boolean cutShort, Exchange exchange)
            throws IOException {
        ArrayNode parts = Json.array();
        if (!message.reasoning().isEmpty()) {
            parts.addObject().put("text", message.reasoning()).put("thought", true);
        }
        if (!streamed) {
            parts.addObject().put("text", message.text());
            exchange.respond(200, last(parts, message, cutShort));
            return;
        }
        exchange.begin(200, "text/event-stream");
        for (String piece : message.pieces()) {
            parts.addObject().put("text", piece);
            exchange.write("data: " + response(parts) + "\n\n");
            parts.removeAll();
            exchange.pause(message.pace());
        }
        exchange.write("data: " + last(parts, message, cutShort) + "\n\n");
    }

    private static JsonNode last(ArrayNode parts, Reply.Message message, boolean cutShort) {
        for (Reply.ToolCall call : message.toolCalls()) {
            parts.addObject().putObject("functionCall").put("name", call.name()).set("args", call.arguments());
        }
        if (parts.isEmpty()) {
            parts.addObject().put("text", "");
        }
        ObjectNode response = response(parts);
        response.withObject("/candidates/0").put("finishReason", cutShort ? "MAX_TOKENS" : "STOP");
        response.putObject("usageMetadata")
                .put("promptTokenCount", INPUT_TOKENS)
                .put("candidatesTokenCount", OUTPUT_TOKENS)
                .put("totalTokenCount", INPUT_TOKENS + OUTPUT_TOKENS);
        return response;
    }

    private static ObjectNode response(ArrayNode parts) {
        ObjectNode response = Json.object();
        response.putArray("candidates")
                .addObject()
                .put("index", 0)
                .putObject("content")
                .put("role", "model")
                .set("parts", parts);
        return response;
    }
}
