package ocbridge.common.agent.opencode.client;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import ocbridge.common.agent.AgentEvent;
import ocbridge.common.agent.opencode.wire.Adapter;
import ocbridge.common.concurrent.Scheduler;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.text.Json;
import ocbridge.common.text.Texts;
import okhttp3.Call;
import okhttp3.OkHttpClient;
import okhttp3.Response;
import okhttp3.sse.EventSource;
import okhttp3.sse.EventSourceListener;
import okhttp3.sse.EventSources;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps OpenCode's event stream open, through restarts and stalls. */
public final class EventStream implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(EventStream.class);
    private static final Duration FIRST_RETRY = Duration.ofMillis(250);
    private static final Duration LONGEST_RETRY = Duration.ofSeconds(5);
    private static final int MAX_REMEMBERED_TYPES = 500;

    private final OpenCodeClient client;
    private final EventSource.Factory sources;
    private final Scheduler scheduler;
    private final Consumer<AgentEvent> listener;
    private final Set<String> ignoredTypes = ConcurrentHashMap.newKeySet();
    private volatile Duration retry = FIRST_RETRY;
    private volatile @Nullable EventSource source;
    private volatile boolean connected;
    private volatile boolean closed;

    /** @param idleTimeout how long without a byte, heartbeats included, means that the connection is dead */
    public EventStream(
            OpenCodeClient client, Scheduler scheduler, Duration idleTimeout, Consumer<AgentEvent> listener) {
        this.client = client;
        this.scheduler = scheduler;
        this.listener = listener;
        OkHttpClient streaming =
                client.http().client().newBuilder().readTimeout(idleTimeout).build();
        sources = EventSources.createFactory((Call.Factory) streaming);
    }

    public void start() {
        scheduler.execute(this::connect);
    }

    public boolean isConnected() {
        return connected;
    }

    private void connect() {
        if (closed) {
            return;
        }
        try {
            Adapter adapter = client.detect();
            source = sources.newEventSource(adapter.eventStream().request("GET", null), new Reader(adapter));
        } catch (BridgeException e) {
            reconnect(e.getMessage());
        }
    }

    private void reconnect(@Nullable String cause) {
        if (connected && !closed) {
            LOG.info("OpenCode's event stream ended ({}); polling goes on while it reconnects", cause);
        }
        connected = false;
        client.setStreaming(false);
        Duration delay = retry;
        retry = Collections.min(List.of(delay.multipliedBy(2), LONGEST_RETRY));
        scheduler.after(delay, this::connect);
    }

    private final class Reader extends EventSourceListener {
        private final Adapter adapter;

        Reader(Adapter adapter) {
            this.adapter = adapter;
        }

        @Override
        public void onEvent(EventSource from, @Nullable String id, @Nullable String type, String data) {
            connected = true;
            client.setStreaming(true);
            retry = FIRST_RETRY;
            Adapter.Frame frame = adapter.decode(Json.read(data));
            if (frame.event().isPresent()) {
                listener.accept(frame.event().get());
            } else if (ignoredTypes.size() < MAX_REMEMBERED_TYPES && ignoredTypes.add(frame.type())) {
                LOG.debug("Ignoring OpenCode events of type {}", Texts.oneLine(frame.type(), 80));
            }
        }

        @Override
        public void onClosed(EventSource from) {
            reconnect("closed");
        }

        @Override
        public void onFailure(EventSource from, @Nullable Throwable failure, @Nullable Response response) {
            reconnect(failure == null ? "refused" : failure.toString());
        }
    }

    @Override
    public void close() {
        closed = true;
        client.setStreaming(false);
        EventSource open = source;
        if (open != null) {
            open.cancel();
        }
    }
}
