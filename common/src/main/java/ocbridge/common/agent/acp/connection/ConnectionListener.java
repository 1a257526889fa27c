package ocbridge.common.agent.acp.connection;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Hears the agent's messages one at a time, in the order sent. It must not wait for an answer from the agent. */
public interface ConnectionListener {
    void onNotification(String method, JsonNode params);

    /** Returns the result, which may come much later, or nothing if the method is unknown. */
    Optional<CompletableFuture<JsonNode>> onRequest(String method, JsonNode params);

    /** Called once and last: the agent's processes are gone, and every open request has failed. */
    void onEnd(ConnectionEnd end);
}
