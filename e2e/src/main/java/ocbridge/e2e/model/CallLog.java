package ocbridge.e2e.model;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The requests received so far, in order. */
final class CallLog {
    private final Map<Long, ModelCall> calls = new LinkedHashMap<>();
    private long nextId;
    private JsonNode lastBody = NullNode.getInstance();

    /** Returns the id with which to finish the call. */
    synchronized long start(ChatRequest request) {
        lastBody = request.body();
        calls.put(
                nextId,
                new ModelCall(
                        request.prompt(),
                        request.systemText(),
                        request.kind(),
                        request.toolNames(),
                        Instant.now(),
                        null));
        return nextId++;
    }

    synchronized void finish(long id) {
        calls.computeIfPresent(id, (key, call) -> call.finish());
    }

    synchronized long timesSeen(String text) {
        return calls.values().stream().filter(call -> call.text().equals(text)).count();
    }

    synchronized List<ModelCall> calls() {
        return List.copyOf(calls.values());
    }

    synchronized JsonNode lastBody() {
        return lastBody;
    }

    synchronized void clear() {
        calls.clear();
    }
}
