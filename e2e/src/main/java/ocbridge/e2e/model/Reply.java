package ocbridge.e2e.model;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.List;

/** What the model does with a request. */
sealed interface Reply {
    /** @param pace the pause after each piece of the text */
    record Message(String reasoning, List<String> pieces, Duration pace, List<ToolCall> toolCalls) implements Reply {
        String text() {
            return String.join("", pieces);
        }
    }

    /** Ends as a model does at its output limit. */
    record CutShort(Message message) implements Reply {}

    record Failure(int status) implements Reply {}

    record Delayed(Duration delay, Reply reply) implements Reply {}

    record Held(String key, Reply reply) implements Reply {}

    record ToolCall(String name, JsonNode arguments) {}

    static Message text(String text) {
        return calling(text, List.of());
    }

    static Message calling(String text, List<ToolCall> toolCalls) {
        return new Message("", text.isEmpty() ? List.of() : List.of(text), Duration.ZERO, toolCalls);
    }
}
