package ocbridge.common.agent.acp;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import ocbridge.common.agent.acp.connection.AcpConnection;
import ocbridge.common.agent.acp.connection.ConnectionListener;

/** The calls of {@link AcpConnection} that the adapter makes, so that a simulation can stand in for the process. */
public interface AcpChannel {
    /** Starts the agent. */
    interface Opener {
        AcpChannel open(ConnectionListener listener);
    }

    JsonNode initialize(JsonNode params, Duration timeout);

    JsonNode call(String method, JsonNode params, Duration timeout);

    CompletableFuture<JsonNode> request(String method, JsonNode params);

    void sendNotification(String method, JsonNode params);

    boolean isOpen();

    void close();

    static AcpChannel of(AcpConnection connection) {
        return new AcpChannel() {
            @Override
            public JsonNode initialize(JsonNode params, Duration timeout) {
                return connection.initialize(params, timeout);
            }

            @Override
            public JsonNode call(String method, JsonNode params, Duration timeout) {
                return connection.call(method, params, timeout);
            }

            @Override
            public CompletableFuture<JsonNode> request(String method, JsonNode params) {
                return connection.request(method, params);
            }

            @Override
            public void sendNotification(String method, JsonNode params) {
                connection.sendNotification(method, params);
            }

            @Override
            public boolean isOpen() {
                return connection.isOpen();
            }

            @Override
            public void close() {
                connection.close();
            }
        };
    }
}
