package ocbridge.e2e.model;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.time.Instant;
import java.util.UUID;
import ocbridge.e2e.rig.Json;
import org.jspecify.annotations.Nullable;

/** Writes one message in OpenAI's chat-completions format, streamed or whole as the request asks. */
final class Completion {
    private static final JsonNode USAGE = Json.object()
            .put("prompt_tokens", Dialect.INPUT_TOKENS)
            .put("completion_tokens", Dialect.OUTPUT_TOKENS)
            .put("total_tokens", Dialect.INPUT_TOKENS + Dialect.OUTPUT_TOKENS);

    private final String id = "chatcmpl-" + UUID.randomUUID();
    private final ChatRequest request;
    private final Reply.Message message;
    private final boolean cutShort;

    Completion(ChatRequest request, Reply.Message message, boolean cutShort) {
        this.cutShort = cutShort;
        this.request = request;
        this.message = message;
    }

    void writeTo(Exchange exchange) throws IOException {
        if (request.body().path("stream").asBoolean()) {
            stream(exchange);
        } else {
            exchange.respond(200, whole());
        }
    }

    private void stream(Exchange exchange) throws IOException {
        exchange.begin(200, "text/event-stream");
        exchange.write(chunk(opening(), null));
        for (String piece : message.pieces()) {
            exchange.write(chunk(Json.object().put("content", piece), null));
            exchange.pause(message.pace());
        }
        if (!message.toolCalls().isEmpty()) {
            exchange.write(chunk(Json.object().set("tool_calls", toolCalls()), null));
        }
        exchange.write(chunk(Json.object(), finishReason()) + "data: [DONE]\n\n");
    }

    private JsonNode whole() {
        ObjectNode whole = opening().put("content", message.text());
        if (!message.toolCalls().isEmpty()) {
            whole.set("tool_calls", toolCalls());
        }
        return envelope("chat.completion", "message", whole, finishReason());
    }

    private ObjectNode opening() {
        ObjectNode opening = Json.object().put("role", "assistant");
        return message.reasoning().isEmpty() ? opening : opening.put("reasoning_content", message.reasoning());
    }

    private String chunk(JsonNode delta, @Nullable String finishReason) {
        return "data: " + envelope("chat.completion.chunk", "delta", delta, finishReason) + "\n\n";
    }

    private JsonNode envelope(String kind, String field, JsonNode content, @Nullable String finishReason) {
        ObjectNode envelope = Json.object()
                .put("id", id)
                .put("object", kind)
                .put("created", Instant.now().getEpochSecond())
                .put("model", request.body().path("model").asText());
        envelope.putArray("choices")
                .addObject()
                .put("index", 0)
                .put("finish_reason", finishReason)
                .set(field, content);
        return finishReason == null ? envelope : envelope.set("usage", USAGE);
    }

    private ArrayNode toolCalls() {
        ArrayNode calls = Json.array();
        for (Reply.ToolCall call : message.toolCalls()) {
            int index = calls.size();
            calls.addObject()
                    .put("index", index)
                    .put("id", "call_" + UUID.randomUUID().toString().replace("-", ""))
                    .put("type", "function")
                    .putObject("function")
                    .put("name", call.name())
                    .put("arguments", call.arguments().toString());
        }
        return calls;
    }

    private String finishReason() {
        if (cutShort) {
            return "length";
        }
        return message.toolCalls().isEmpty() ? "stop" : "tool_calls";
    }
}
