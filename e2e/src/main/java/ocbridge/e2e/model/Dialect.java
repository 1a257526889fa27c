package ocbridge.e2e.model;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.Optional;

/** One provider's wire format. The script reads chat completions only, so each dialect translates to that. */
interface Dialect {
    int INPUT_TOKENS = 100;
    int OUTPUT_TOKENS = 20;

    /** @param route the method and the path, such as {@code POST /v1/messages} */
    static Optional<Dialect> at(String route) {
        String path = route.replaceFirst("\\?.*", "");
        if (path.matches("POST /v1beta/models/.*:(generateContent|streamGenerateContent)")) {
            return Optional.of(new GeminiDialect(path.contains(":stream")));
        }
        return switch (path) {
            case "POST /v1/chat/completions" -> Optional.of(new ChatDialect());
            case "POST /v1/messages" -> Optional.of(new AnthropicDialect());
            case "POST /v1/responses" -> Optional.of(new ResponsesDialect());
            default -> Optional.empty();
        };
    }

    ChatRequest read(JsonNode body);

    /** @param cutShort whether the message ends at the model's output limit */
    void write(ChatRequest request, Reply.Message message, boolean cutShort, Exchange exchange) throws IOException;
}
