package ocbridge.daemon.backend;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import ocbridge.common.agent.Agent;
import ocbridge.common.agent.opencode.Endpoint;
import ocbridge.common.agent.opencode.client.OpenCodeClient;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.settings.SetupException;
import okhttp3.HttpUrl;
import org.junit.jupiter.api.Test;

class LazyAgentTest {
    @Test
    void aFailedStartIsReportedAndTriedAgainButNeverByAHealthCheck() {
        AtomicInteger starts = new AtomicInteger();
        // The client is never made to call this address.
        try (OpenCodeClient client =
                new OpenCodeClient(new Endpoint(HttpUrl.get("http://opencode.invalid"), null), Duration.ofSeconds(1))) {
            Agent agent = new LazyAgent(() -> {
                if (starts.incrementAndGet() == 1) {
                    throw new SetupException("npm is missing");
                }
                return client;
            });

            assertThat(agent.version()).isEqualTo(Agent.NOT_STARTED);
            assertThatThrownBy(agent::startDelay)
                    .isInstanceOf(BridgeException.class)
                    .hasMessageContaining("npm is missing");
            assertThatThrownBy(agent::version).hasMessageContaining("npm is missing");
            assertThat(starts).hasValue(1);

            assertThat(agent.startDelay()).isEqualTo(client.startDelay());
            assertThat(agent.startDelay()).isEqualTo(client.startDelay());
            assertThat(starts).hasValue(2);
        }
    }
}
