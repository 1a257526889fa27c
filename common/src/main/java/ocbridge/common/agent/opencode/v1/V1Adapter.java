package ocbridge.common.agent.opencode.v1;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ocbridge.common.agent.Ability;
import ocbridge.common.agent.Activity;
import ocbridge.common.agent.AgentRequests;
import ocbridge.common.agent.Attachment;
import ocbridge.common.agent.LiveActivity;
import ocbridge.common.agent.MessageId;
import ocbridge.common.agent.ModelChoice;
import ocbridge.common.agent.ModelRef;
import ocbridge.common.agent.Reply;
import ocbridge.common.agent.Session;
import ocbridge.common.agent.SessionId;
import ocbridge.common.agent.SessionSetup;
import ocbridge.common.agent.ToolPolicy;
import ocbridge.common.agent.ToolServer;
import ocbridge.common.agent.opencode.ServerInfo;
import ocbridge.common.agent.opencode.wire.Adapter;
import ocbridge.common.agent.opencode.wire.MessageParts;
import ocbridge.common.agent.opencode.wire.OpenCodeHttp;
import ocbridge.common.agent.opencode.wire.ToolServers;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.failure.Failure;
import ocbridge.common.text.Json;
import org.jspecify.annotations.Nullable;

public final class V1Adapter implements Adapter, LiveActivity {
    static final String DIRECTORY = "directory";

    private final OpenCodeHttp wire;
    private final V1History history;
    private final V1Rules rules;
    private final V1Events events = new V1Events();
    private final V1Instances instances;
    private volatile boolean ordersMessagesById;

    public V1Adapter(OpenCodeHttp wire) {
        this.wire = wire;
        history = new V1History(wire);
        rules = new V1Rules(wire);
        instances = new V1Instances(wire);
    }

    /** Takes note of the release that answers, and refuses one that is too old. */
    public void use(V1Version version) {
        version.requireSupported();
        ordersMessagesById = version.ordersMessagesById();
    }

    @Override
    public ServerInfo info() {
        return new ServerInfo(
                ServerInfo.Generation.V1,
                wire.call("/global/health").get().path("version").asText());
    }

    @Override
    public Session createSession(String title, @Nullable String directory, SessionSetup setup) {
        ObjectNode body = Json.object().put("title", title);
        body.set("permission", instances.whenLoaded(directory, () -> rules.of(directory, setup, List.of())));
        JsonNode created = wire.call("/session").query(DIRECTORY, directory).post(body);
        return new Session(
                new SessionId(created.path("id").asText()),
                created.path("directory").asText());
    }

    /** Rules can only be appended. Each set of ours starts with catch-alls, so it overrides those before it. */
    @Override
    public void prepare(Session session, SessionSetup setup) {
        String id = session.id().value();
        if (setup.tools() instanceof ToolPolicy.Unattended
                && history.latest(session).isMissingNode()) {
            forgetGrants(session.directory());
        }
        if (ordersMessagesById) {
            requireOrderedIds(session);
        }
        List<JsonNode> stored = wire.call("/session/{}", id)
                .get()
                .path("permission")
                .valueStream()
                .toList();
        ArrayNode wanted =
                instances.whenLoaded(session.directory(), () -> rules.of(session.directory(), setup, stored));
        setup.ownServers().forEach(server -> connect(server, session.directory()));
        List<JsonNode> latest = stored.subList(Math.max(0, stored.size() - wanted.size()), stored.size());
        if (!latest.equals(wanted.valueStream().toList())) {
            wire.call("/session/{}", id).send("PATCH", Json.object().set("permission", wanted));
        }
    }

    private void connect(ToolServer server, String directory) {
        ObjectNode body = Json.object().put("name", server.name()).set("config", ToolServers.config(server));
        ToolServers.requireConnected(
                wire.call("/mcp").query(DIRECTORY, directory).post(body).path(server.name()));
    }

    /** A session with an id ahead of OpenCode's clock would call the model without end, so it counts as lost. */
    private void requireOrderedIds(Session session) {
        JsonNode latest = history.latest(session).path("info");
        // Appending no rules changes nothing but the session's time, which shows that clock.
        Instant now = Instant.ofEpochMilli(wire.call("/session/{}", session.id().value())
                .send("PATCH", Json.object().set("permission", Json.MAPPER.createArrayNode()))
                .at("/time/updated")
                .asLong());
        if (Stream.of("id", "parentID")
                .anyMatch(field -> V1MessageIds.sortsAfter(latest.path(field).asText(), now))) {
            throw new BridgeException(Failure.Kind.SESSION_GONE);
        }
    }

    @Override
    public MessageId nextMessageId(Session session) {
        return ordersMessagesById ? V1MessageIds.after(history.latestTime(session)) : MessageId.generate();
    }

    /** v1's "always" beats even a denial, and cannot be listed. It lasts until the folder is loaded again, which ends its turns. */
    private void forgetGrants(String directory) {
        if (!activeSessions(Set.of(directory)).isEmpty()) {
            throw new BridgeException(
                    Failure.Kind.UPSTREAM_REFUSED,
                    "on v1, an away run cannot start while another session is at work in its folder");
        }
        instances.reload(directory);
    }

    @Override
    public void submit(Session session, SessionSetup setup, MessageId id, String prompt, List<Attachment> attachments) {
        wire.call("/session/{}/prompt_async", session.id().value()).post(promptBody(setup, id, prompt, attachments));
    }

    ObjectNode promptBody(SessionSetup setup, MessageId id, String prompt, List<Attachment> attachments) {
        // A prompt keeps its id when it is sent again, and this form sorts after every answer's. See V1MessageIds.
        if (ordersMessagesById && id.isOurs()) {
            throw new BridgeException(
                    Failure.Kind.UPSTREAM_REFUSED,
                    "this version cannot take a prompt that was first sent before an upgrade");
        }
        ObjectNode body = Json.object().put("messageID", id.value());
        // With a fixed part id, a repeat that crosses the first on its way does not double the text.
        ArrayNode parts = body.putArray("parts");
        parts.addObject().put("id", "prt_" + id.value()).put("type", "text").put("text", prompt);
        for (Attachment attachment : attachments) {
            parts.addObject()
                    .put("id", "prt_" + id.value() + parts.size())
                    .put("type", "file")
                    .put("mime", attachment.mimeType())
                    .put("filename", attachment.name())
                    .put("url", attachment.dataUrl());
        }
        ModelRef model = setup.model();
        if (model != null) {
            body.putObject("model").put("providerID", model.provider()).put("modelID", model.model());
        }
        if (setup.agent() != null) {
            body.put("agent", setup.agent());
        }
        if (!setup.instructions().isEmpty()) {
            body.put("system", setup.instructions());
        }
        return body;
    }

    @Override
    public Set<SessionId> activeSessions(Set<String> directories) {
        return directories.stream()
                .flatMap(directory -> statuses(directory).propertyStream())
                .filter(status -> !status.getValue().path("type").asText().equals("idle"))
                .map(status -> new SessionId(status.getKey()))
                .collect(Collectors.toSet());
    }

    private JsonNode statuses(String directory) {
        return wire.call("/session/status").query(DIRECTORY, directory).get();
    }

    @Override
    public Reply read(Session session, MessageId prompt) {
        Optional<List<JsonNode>> messages = history.from(session, prompt);
        if (messages.isEmpty()) {
            return Reply.none(Reply.Stage.UNSEEN, prompt);
        }
        Reply reply = V1Replies.of(messages.get());
        // An unknown model leaves nothing behind but an event, which may have been missed.
        JsonNode chosen = messages.get().get(0).at("/info/model");
        ModelRef model = new ModelRef(
                chosen.path("providerID").asText(), chosen.path("modelID").asText());
        if (reply.verdict() == Reply.Stage.STARTING
                && !require(ModelChoice.class).models(session.directory()).contains(model)) {
            return Reply.none(new Reply.Failed(Failure.Kind.AGENT_FAILED, "Model not found: " + model), prompt);
        }
        // A missing folder leaves the turn without an outcome too.
        boolean undecided = reply.verdict() == Reply.Stage.STARTING || reply.verdict() == Reply.Stage.OPEN;
        if (undecided && instances.isMissing(session.directory())) {
            return Reply.none(new Reply.Failed(Failure.Kind.FOLDER_GONE, session.directory()), prompt);
        }
        return reply;
    }

    @Override
    public Activity peek(Session session) {
        String id = session.id().value();
        JsonNode latest = history.latest(session);
        JsonNode status = statuses(session.directory()).path(id);
        List<Activity.Step> plan = V1Transcripts.plan(wire, session);
        return MessageParts.activity(
                V1Replies.isAnswer(latest) ? latest.path("parts") : Json.MAPPER.missingNode(),
                plan,
                status.path("type").asText().equals("retry")
                        ? new Failure(
                                Failure.Kind.AGENT_FAILED,
                                status.path("message").asText())
                        : null);
    }

    @Override
    public void interrupt(Session session) {
        // OpenCode may have restarted unseen, and the prompt may be the one that is loading it.
        instances.load(session.directory());
        wire.call("/session/{}/abort", session.id().value()).post(Json.object());
    }

    @Override
    public OpenCodeHttp.Call eventStream() {
        return wire.call("/global/event");
    }

    @Override
    public Frame decode(JsonNode json) {
        return events.decode(json);
    }

    @Override
    public AgentRequests requests() {
        return new V1Requests(wire);
    }

    @Override
    public List<Ability> abilities() {
        return List.of(
                this,
                new V1Projects(wire, instances),
                new V1Commands(wire, history, instances),
                new V1FileChanges(wire, history),
                new V1Steering(wire, history, this),
                new V1SessionHistory(wire, history),
                new V1ContextUse(history, instances),
                new V1DeskTurns(history));
    }
}
