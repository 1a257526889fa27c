package ocbridge.e2e.model;

import static ocbridge.e2e.model.ChatRequestBuilder.texts;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.List;
import java.util.UUID;
import ocbridge.e2e.rig.Json;

/** OpenAI's Responses API, which Codex speaks, and always as a stream. */
final class ResponsesDialect implements Dialect {
    @Override
    public ChatRequest read(JsonNode body) {
        ChatRequestBuilder chat = new ChatRequestBuilder(body.path("model").asText(), true);
        chat.message("system", texts(body.path("instructions")), List.of());
        boolean calling = false;
        for (JsonNode item : body.path("input")) {
            String type = item.path("type").asText("message");
            if (type.equals("message")) {
                JsonNode content = item.path("content");
                String role = item.path("role").asText().replace("developer", "system");
                chat.message(role, texts(content), content.findValuesAsText("image_url"));
            } else if (type.equals("function_call_output")) {
                chat.toolResult(texts(item.path("output")));
            } else if (type.equals("function_call") && !calling) {
                chat.toolStep();
            }
            calling = type.equals("function_call");
        }
        Json.items(body.path("tools")).stream()
                .filter(tool -> tool.has("parameters"))
                .forEach(tool -> chat.tool(tool.path("name"), tool.path("parameters")));
        return chat.build();
    }

    @Override
    public void write(ChatRequest request, Reply.Message message, boolean cutShort, Exchange exchange)
            throws IOException {
        ObjectNode response = Json.object().put("id", "resp_" + UUID.randomUUID());
        exchange.begin(200, "text/event-stream");
        exchange.writeEvent(event("created").set("response", response));
        if (!message.reasoning().isEmpty()) {
            streamReasoning(message.reasoning(), exchange);
        }
        if (!message.pieces().isEmpty()) {
            streamText(message, exchange);
        }
        for (Reply.ToolCall call : message.toolCalls()) {
            ObjectNode item = item("function_call")
                    .put("call_id", "call_" + UUID.randomUUID())
                    .put("name", call.name())
                    .put("arguments", call.arguments().toString());
            exchange.writeEvent(event("output_item.done").set("item", item));
        }
        response.putObject("usage")
                .put("input_tokens", INPUT_TOKENS)
                .put("output_tokens", OUTPUT_TOKENS)
                .put("total_tokens", INPUT_TOKENS + OUTPUT_TOKENS);
        if (cutShort) {
            response.putObject("incomplete_details").put("reason", "max_output_tokens");
        }
        exchange.writeEvent(event(cutShort ? "incomplete" : "completed").set("response", response));
    }

    private static void streamReasoning(String reasoning, Exchange exchange) throws IOException {
        ObjectNode item = item("reasoning");
        item.putArray("summary");
        exchange.writeEvent(event("output_item.added").set("item", item));
        exchange.writeEvent(delta("reasoning_summary_text", item, reasoning).put("summary_index", 0));
        item.putArray("summary").addObject().put("type", "summary_text").put("text", reasoning);
        exchange.writeEvent(event("output_item.done").set("item", item));
    }

    private static void streamText(Reply.Message message, Exchange exchange) throws IOException {
        ObjectNode item = item("message").put("role", "assistant");
        item.putArray("content");
        exchange.writeEvent(event("output_item.added").set("item", item));
        for (String piece : message.pieces()) {
            exchange.writeEvent(delta("output_text", item, piece));
            exchange.pause(message.pace());
        }
        item.putArray("content").addObject().put("type", "output_text").put("text", message.text());
        exchange.writeEvent(event("output_item.done").set("item", item));
    }

    private static ObjectNode delta(String kind, JsonNode item, String text) {
        return event(kind + ".delta").put("item_id", item.path("id").asText()).put("delta", text);
    }

    private static ObjectNode item(String type) {
        return Json.object().put("type", type).put("id", "item_" + UUID.randomUUID());
    }

    private static ObjectNode event(String name) {
        return Json.object().put("type", "response." + name);
    }
}
