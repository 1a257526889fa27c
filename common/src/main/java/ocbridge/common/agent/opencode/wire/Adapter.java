package ocbridge.common.agent.opencode.wire;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import ocbridge.common.agent.Ability;
import ocbridge.common.agent.Agent;
import ocbridge.common.agent.AgentEvent;
import ocbridge.common.agent.opencode.ServerInfo;

/** One generation of OpenCode, with its event stream. */
public interface Adapter extends Agent {
    /** v1 shows a turn as active only seconds after taking it, when it is cold or loaded. So does v2 for a command. */
    Duration START_DELAY = Duration.ofSeconds(30);

    /** The event's type, and what it means to us, if anything. */
    record Frame(String type, Optional<AgentEvent> event) {}

    ServerInfo info();

    List<Ability> abilities();

    OpenCodeHttp.Call eventStream();

    /** Called from one thread, in the stream's order. */
    Frame decode(JsonNode json);

    @Override
    default String version() {
        return info().version();
    }

    @Override
    default Duration startDelay() {
        return START_DELAY;
    }

    @Override
    default <T extends Ability> Optional<T> ability(Class<T> kind) {
        return abilities().stream().filter(kind::isInstance).map(kind::cast).findFirst();
    }
}
