package ocbridge.e2e.model;

import static ocbridge.e2e.model.ChatRequestBuilder.texts;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import ocbridge.e2e.rig.Json;

/** Anthropic's Messages API, which Claude Code speaks. */
final class AnthropicDialect implements Dialect {
    /** Claude Code puts this between a stopped prompt and the next, within one message. */
    private static final String INTERRUPTED = "[Request interrupted by user";

    private static final JsonNode USAGE =
            Json.object().put("input_tokens", INPUT_TOKENS).put("output_tokens", OUTPUT_TOKENS);

    @Override
    public ChatRequest read(JsonNode body) {
        ChatRequestBuilder chat = new ChatRequestBuilder(
                body.path("model").asText(), body.path("stream").asBoolean());
        chat.message("system", texts(body.path("system")), List.of());
        body.path("messages").forEach(message -> readMessage(message, chat));
        body.path("tools").forEach(tool -> chat.tool(tool.path("name"), tool.path("input_schema")));
        return chat.build();
    }

    private static void readMessage(JsonNode message, ChatRequestBuilder chat) {
        String role = message.path("role").asText();
        JsonNode content = message.path("content");
        blocks(content, "tool_result").forEach(result -> chat.toolResult(texts(result.path("content"))));
        List<String> said = new ArrayList<>();
        for (String text : texts(content)) {
            if (text.startsWith(INTERRUPTED)) {
                chat.message(role, said, List.of());
                said.clear();
            } else {
                said.add(text);
            }
        }
        List<String> pictures = blocks(content, "image").stream()
                .map(image -> "data:%s;base64,%s"
                        .formatted(
                                image.at("/source/media_type").asText(),
                                image.at("/source/data").asText()))
                .toList();
        chat.message(role, said, pictures);
        if (!blocks(content, "tool_use").isEmpty()) {
            chat.toolStep();
        }
    }

    private static List<JsonNode> blocks(JsonNode content, String type) {
        return Json.items(content).stream()
                .filter(block -> block.path("type").asText().equals(type))
                .toList();
    }

    @Override
    public void write(ChatRequest request, Reply.Message message, boolean cutShort, Exchange exchange)
            throws IOException {
        String stopReason = cutShort ? "max_tokens" : message.toolCalls().isEmpty() ? "end_turn" : "tool_use";
        ObjectNode envelope = typed("message")
                .put("id", "msg_" + UUID.randomUUID())
                .put("role", "assistant")
                .put("model", request.body().path("model").asText())
                .set("usage", USAGE);
        ArrayNode content = content(message);
        if (!request.body().path("stream").asBoolean()) {
            exchange.respond(200, envelope.put("stop_reason", stopReason).set("content", content));
            return;
        }
        exchange.begin(200, "text/event-stream");
        envelope.putArray("content");
        exchange.writeEvent(typed("message_start").set("message", envelope));
        for (int index = 0; index < content.size(); index++) {
            streamBlock(index, content.get(index), message, exchange);
        }
        ObjectNode end = typed("message_delta").set("usage", USAGE);
        exchange.writeEvent(end.set("delta", Json.object().put("stop_reason", stopReason)));
        exchange.writeEvent(typed("message_stop"));
    }

    private static ArrayNode content(Reply.Message message) {
        ArrayNode content = Json.array();
        if (!message.reasoning().isEmpty()) {
            content.add(typed("thinking").put("thinking", message.reasoning()).put("signature", "scripted"));
        }
        if (!message.pieces().isEmpty()) {
            content.add(typed("text").put("text", message.text()));
        }
        for (Reply.ToolCall call : message.toolCalls()) {
            content.add(typed("tool_use")
                    .put("id", "toolu_" + UUID.randomUUID())
                    .put("name", call.name())
                    .<ObjectNode>set("input", call.arguments()));
        }
        return content;
    }

    private static void streamBlock(int index, JsonNode block, Reply.Message message, Exchange exchange)
            throws IOException {
        ObjectNode opening = block.deepCopy();
        List<ObjectNode> deltas = new ArrayList<>();
        if (block.has("thinking")) {
            opening.put("thinking", "");
            deltas.add(typed("thinking_delta").put("thinking", message.reasoning()));
        } else if (block.has("text")) {
            opening.put("text", "");
            message.pieces().forEach(piece -> deltas.add(typed("text_delta").put("text", piece)));
        } else {
            opening.putObject("input");
            deltas.add(typed("input_json_delta")
                    .put("partial_json", block.path("input").toString()));
        }
        exchange.writeEvent(typed("content_block_start").put("index", index).set("content_block", opening));
        for (ObjectNode delta : deltas) {
            exchange.writeEvent(typed("content_block_delta").put("index", index).set("delta", delta));
            exchange.pause(message.pace());
        }
        exchange.writeEvent(typed("content_block_stop").put("index", index));
    }

    private static ObjectNode typed(String type) {
        return Json.object().put("type", type);
    }
}
