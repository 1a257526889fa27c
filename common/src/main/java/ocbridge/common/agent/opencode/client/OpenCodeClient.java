package ocbridge.common.agent.opencode.client;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import ocbridge.common.agent.Ability;
import ocbridge.common.agent.Agent;
import ocbridge.common.agent.AgentRequests;
import ocbridge.common.agent.Attachment;
import ocbridge.common.agent.BackgroundTurns;
import ocbridge.common.agent.LiveActivity;
import ocbridge.common.agent.MessageId;
import ocbridge.common.agent.Reply;
import ocbridge.common.agent.Session;
import ocbridge.common.agent.SessionId;
import ocbridge.common.agent.SessionSetup;
import ocbridge.common.agent.opencode.Endpoint;
import ocbridge.common.agent.opencode.ServerInfo;
import ocbridge.common.agent.opencode.v1.V1Adapter;
import ocbridge.common.agent.opencode.v1.V1Version;
import ocbridge.common.agent.opencode.v2.V2Adapter;
import ocbridge.common.agent.opencode.wire.Adapter;
import ocbridge.common.agent.opencode.wire.HttpResult;
import ocbridge.common.agent.opencode.wire.OpenCodeHttp;
import ocbridge.common.text.Json;
import ocbridge.common.text.Texts;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The client for OpenCode v1 and v2. Each piece of work (a new session, a prompt, a poll) detects the version again,
 * because an upgrade can happen between any two calls, and v1 answers some of v2's routes with other meanings.
 */
public final class OpenCodeClient implements Agent, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(OpenCodeClient.class);

    private final OpenCodeHttp http;
    private final V1Adapter v1;
    private final Adapter v2;
    private volatile @Nullable Adapter current;
    private volatile boolean streaming;

    public OpenCodeClient(Endpoint endpoint, Duration callTimeout) {
        http = new OpenCodeHttp(endpoint, callTimeout);
        v1 = new V1Adapter(http);
        v2 = new V2Adapter(http);
    }

    OpenCodeHttp http() {
        return http;
    }

    /** v1 answers this route with JSON. v2 serves its web page there, with or without a password. */
    Adapter detect() {
        HttpResult health = http.call("/global/health").exchange("GET", null);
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

    /** While the event stream is open, the server has not been replaced, so version detection is skipped. */
    void setStreaming(boolean open) {
        streaming = open;
    }

    private Adapter freshAdapter() {
        return streaming ? adapter() : detect();
    }

    private Adapter adapter() {
        Adapter known = current;
        return known == null ? detect() : known;
    }

    public ServerInfo info() {
        return detect().info();
    }

    @Override
    public String version() {
        return info().version();
    }

    @Override
    public Duration startDelay() {
        return Adapter.START_DELAY;
    }

    @Override
    public Session createSession(String title, @Nullable String directory, SessionSetup setup) {
        return freshAdapter().createSession(title, directory, setup);
    }

    @Override
    public void prepare(Session session, SessionSetup setup) {
        freshAdapter().prepare(session, setup);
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
        return freshAdapter().activeSessions(directories);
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
    public AgentRequests requests() {
        return adapter().requests();
    }

    @Override
    public void close() {
        http.close();
    }

    @Override
    public <T extends Ability> Optional<T> ability(Class<T> kind) {
        // These two are used only after a poll, which has just detected the version.
        boolean followsAPoll = kind.equals(LiveActivity.class) || kind.equals(BackgroundTurns.class);
        return (followsAPoll ? adapter() : freshAdapter()).ability(kind);
    }
}
