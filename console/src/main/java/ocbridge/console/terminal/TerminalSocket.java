package ocbridge.console.terminal;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import ocbridge.common.text.Json;
import org.eclipse.jetty.websocket.api.Callback;
import org.eclipse.jetty.websocket.api.Session;
import org.jspecify.annotations.Nullable;

/**
 * One page's socket. Binary messages are keys and output. The page's text messages are JSON: first
 * {@code {pageKey, columns, rows}}, then {@code {columns, rows}} or {@code {drawn}}, which counts bytes.
 */
final class TerminalSocket implements Viewer {
    private static final Duration GREETING_TIMEOUT = Duration.ofSeconds(10);
    private static final Duration IDLE_TIMEOUT = Duration.ofMinutes(2);

    private final Session session;
    private final Predicate<String> acceptsPageKey;
    private final Supplier<Optional<Terminal>> wanted;
    private volatile @Nullable Terminal terminal;

    TerminalSocket(Session session, Predicate<String> acceptsPageKey, Supplier<Optional<Terminal>> wanted) {
        this.session = session;
        this.acceptsPageKey = acceptsPageKey;
        this.wanted = wanted;
        session.setIdleTimeout(GREETING_TIMEOUT);
    }

    boolean isAttached() {
        return terminal != null;
    }

    void onText(String text) {
        JsonNode message = Json.read(text);
        Terminal attached = terminal;
        if (attached == null) {
            greet(message);
        } else if (message.has("drawn")) {
            attached.acknowledge(this, message.path("drawn").asInt());
        } else if (message.has("columns")) {
            attached.resize(this, size(message));
        }
    }

    void onKeys(ByteBuffer data) {
        Terminal attached = terminal;
        if (attached == null) {
            dismiss(Dismissal.NOT_SIGNED_IN);
            return;
        }
        byte[] keys = new byte[data.remaining()];
        data.get(keys);
        attached.type(this, keys);
    }

    void onClose() {
        Terminal attached = terminal;
        if (attached != null) {
            attached.detach(this);
        }
    }

    private void greet(JsonNode message) {
        if (!acceptsPageKey.test(message.path("pageKey").asText())) {
            dismiss(Dismissal.NOT_SIGNED_IN);
            return;
        }
        wanted.get().ifPresentOrElse(found -> attach(found, size(message)), () -> dismiss(Dismissal.ENDED));
    }

    private void attach(Terminal found, WindowSize size) {
        session.setIdleTimeout(IDLE_TIMEOUT);
        terminal = found;
        found.attach(this, size);
        if (!session.isOpen()) {
            found.detach(this);
        }
    }

    private static WindowSize size(JsonNode message) {
        return new WindowSize(
                message.path("columns").asInt(), message.path("rows").asInt());
    }

    @Override
    public void show(byte[] output) {
        session.sendBinary(ByteBuffer.wrap(output), Callback.NOOP);
    }

    @Override
    public void endReplay() {
        session.sendText("live", Callback.NOOP);
    }

    @Override
    public void dismiss(Dismissal reason) {
        session.close(reason.code, reason.name(), Callback.NOOP);
    }
}
