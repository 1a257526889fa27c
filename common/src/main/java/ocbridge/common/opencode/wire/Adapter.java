package ocbridge.common.opencode.wire;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Optional;
import ocbridge.common.opencode.OpenCode;
import ocbridge.common.opencode.OpenCodeEvent;

/** One generation's side of {@link OpenCode}, with its event stream. */
public interface Adapter extends OpenCode {
    Wire.Call eventStream();

    /** The event's type, and what it means to us, if anything. */
    record Frame(String type, Optional<OpenCodeEvent> event) {}

    /** Called from one thread, in the stream's order. */
    Frame decode(JsonNode json);
}
