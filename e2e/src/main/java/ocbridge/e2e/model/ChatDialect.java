package ocbridge.e2e.model;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;

/** OpenAI's chat completions, which OpenCode and Qwen Code speak. */
final class ChatDialect implements Dialect {
    @Override
    public ChatRequest read(JsonNode body) {
        return new ChatRequest(body);
    }

    @Override
    public void write(ChatRequest request, Reply.Message message, boolean cutShort, Exchange exchange)
            throws IOException {
        new Completion(request, message, cutShort).writeTo(exchange);
    }
}
