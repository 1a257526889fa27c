package ocbridge.common.opencode.client;

import java.time.Duration;
import java.util.List;
import java.util.Set;
import ocbridge.common.opencode.Activity;
import ocbridge.common.opencode.Attachment;
import ocbridge.common.opencode.Endpoint;
import ocbridge.common.opencode.MessageId;
import ocbridge.common.opencode.OpenCode;
import ocbridge.common.opencode.Reply;
import ocbridge.common.opencode.RequestApi;
import ocbridge.common.opencode.ServerInfo;
import ocbridge.common.opencode.Session;
import ocbridge.common.opencode.SessionId;
import ocbridge.common.opencode.SessionSetup;
import ocbridge.common.opencode.Unprompted;
import ocbridge.common.opencode.Workbench;
import ocbridge.common.opencode.v1.V1Adapter;
import ocbridge.common.opencode.v1.V1Version;
import ocbridge.common.opencode.v2.V2Adapter;
import ocbridge.common.opencode.wire.Adapter;
import ocbridge.common.opencode.wire.Answer;
import ocbridge.common.opencode.wire.Wire;
import ocbridge.common.text.Json;
import ocbridge.common.text.Texts;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Speaks to whichever generation answers. Each piece of work (a new session, a prompt, a poll) starts by asking again,
 * because an upgrade can happen between any two calls, and v1 answers some of v2's routes with other meanings.
 */
public final class OpenCodeClient implements OpenCode, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(OpenCodeClient.class);

    private final Wire wire;
    private final V1Adapter v1;
    private final Adapter v2;
    private volatile @Nullable Adapter current;
    private volatile boolean streaming;

    public OpenCodeClient(Endpoint endpoint, Duration callTimeout) {
        wire = new Wire(endpoint, callTimeout);
        v1 = new V1Adapter(wire);
        v2 = new V2Adapter(wire);
    }

    Wire wire() {
        return wire;
    }

    /** v1 answers this route with JSON. v2 serves its web page there, with or without a password. */
    Adapter detect() {
        Answer health = wire.call("/global/health").exchange("GET", null);
        boolean isWebPage = health.status() == 200 && Json.read(health.body()).isMissingNode();
        Adapter found = isWebPage || health.status() == 404 || !health.json().has("healthy") ? v2 : v1;
        if (found.equals(v1)) {
            v1.use(new V1Version(health.json().path("version").asText()));
        }
        if (!found.equals(current)) {
            LOG.info("Connected to OpenCode {}", Texts.oneLine(found.info().version(), 40));
            current = found;
        }
        return found;
    }

    /** While the event stream is open, the server that opened it is still there, and need not be asked what it is. */
    void setStreaming(boolean open) {
        streaming = open;
    }

    private Adapter fresh() {
        return streaming ? adapter() : detect();
    }

    private Adapter adapter() {
        Adapter known = current;
        return known == null ? detect() : known;
    }

    @Override
    public ServerInfo info() {
        return detect().info();
    }

    @Override
    public boolean hasUsableModel(@Nullable String directory) {
        return detect().hasUsableModel(directory);
    }

    @Override
    public Session createSession(String title, @Nullable String directory, SessionSetup setup) {
        return fresh().createSession(title, directory, setup);
    }

    @Override
    public void prepare(Session session, SessionSetup setup) {
        fresh().prepare(session, setup);
    }

    @Override
    public MessageId nextMessageId(Session session) {
        return adapter().nextMessageId(session);
    }

    @Override
    public void submit(Session session, SessionSetup setup, MessageId id, String prompt, List<Attachment> attachments) {
        adapter().submit(session, setup, id, prompt, attachments);
    }

    @Override
    public Set<SessionId> activeSessions(Set<String> directories) {
        return fresh().activeSessions(directories);
    }

    @Override
    public Reply read(Session session, MessageId prompt) {
        return adapter().read(session, prompt);
    }

    @Override
    public void interrupt(Session session) {
        adapter().interrupt(session);
    }

    @Override
    public RequestApi requests() {
        return adapter().requests();
    }

    @Override
    public Activity peek(Session session) {
        return adapter().peek(session);
    }

    @Override
    public Unprompted findUnprompted(Session session, MessageId after) {
        return adapter().findUnprompted(session, after);
    }

    @Override
    public void close() {
        wire.close();
    }

    @Override
    public Workbench workbench() {
        return fresh().workbench();
    }
}
