package ocbridge.common.agent.opencode.v2;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ocbridge.common.agent.Ability;
import ocbridge.common.agent.Activity;
import ocbridge.common.agent.AgentRequests;
import ocbridge.common.agent.Attachment;
import ocbridge.common.agent.BackgroundTurns;
import ocbridge.common.agent.LiveActivity;
import ocbridge.common.agent.MessageId;
import ocbridge.common.agent.ModelRef;
import ocbridge.common.agent.Reply;
import ocbridge.common.agent.Rule;
import ocbridge.common.agent.Session;
import ocbridge.common.agent.SessionId;
import ocbridge.common.agent.SessionSetup;
import ocbridge.common.agent.ToolPolicy;
import ocbridge.common.agent.Unprompted;
import ocbridge.common.agent.opencode.ServerInfo;
import ocbridge.common.agent.opencode.wire.Adapter;
import ocbridge.common.agent.opencode.wire.Agents;
import ocbridge.common.agent.opencode.wire.MessageParts;
import ocbridge.common.agent.opencode.wire.OpenCodeHttp;
import ocbridge.common.agent.opencode.wire.ReplyBuilder;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.failure.Failure;
import ocbridge.common.text.Json;
import org.jspecify.annotations.Nullable;

public final class V2Adapter implements Adapter, LiveActivity, BackgroundTurns {
    static final String DIRECTORY = "location[directory]";

    private static final int MAX_REMEMBERED = 2000;

    private final OpenCodeHttp wire;
    private final V2History history;

    /** Sessions whose latest prompt of ours was seen answered, and which therefore have none left in their inbox. */
    private final Set<SessionId> answered = ConcurrentHashMap.newKeySet();

    private final V2ShellEnvironment shellEnvironment;
    private final V2Instructions instructions;
    private final V2ToolServers toolServers;
    private final V2Catalog catalog;

    public V2Adapter(OpenCodeHttp wire) {
        toolServers = new V2ToolServers(wire);
        this.wire = wire;
        history = new V2History(wire);
        catalog = new V2Catalog(wire);
        shellEnvironment = new V2ShellEnvironment(wire);
        instructions = new V2Instructions(wire);
    }

    @Override
    public ServerInfo info() {
        String version = wire.call("/api/info").get().path("version").asText();
        catalog.use(version);
        return new ServerInfo(ServerInfo.Generation.V2, version);
    }

    @Override
    public Session createSession(String title, @Nullable String directory, SessionSetup setup) {
        ObjectNode body = Json.object().put("title", title);
        body.set("permissions", rules(setup, prefetchRules(directory, setup).get()));
        if (directory != null) {
            body.putObject("location").put("directory", directory);
        }
        JsonNode created = wire.call("/api/session").post(body).path("data");
        return new Session(
                new SessionId(created.path("id").asText()),
                created.at("/location/directory").asText());
    }

    @Override
    public void prepare(Session session, SessionSetup setup) {
        String id = session.id().value();
        boolean hasShell = Rule.decide(setup.tools().rules(List.of()), Rule.SHELL, Rule.ANY) != Rule.Effect.DENY;
        Optional<Supplier<JsonNode>> serverInfo =
                hasShell ? Optional.of(wire.call("/api/info").prefetch()) : Optional.empty();
        JsonNode stored = applyRules(session, setup);
        ModelRef model = setup.model();
        if (model != null && !model.equals(modelOf(stored.path("model")))) {
            ObjectNode body = Json.object();
            body.putObject("model").put("providerID", model.provider()).put("id", model.model());
            wire.call("/api/session/{}/model", id).post(body);
        }
        String agent = setup.agent();
        if (agent != null && !agent.equals(stored.path("agent").asText())) {
            wire.call("/api/session/{}/agent", id).post(Json.object().put("agent", agent));
        }
        instructions.set(session.id(), setup.instructions());
        setup.ownServers().forEach(server -> toolServers.connect(server, session.directory()));
        // A prompt of ours that a crash left in the inbox was reported as cut off. It must not run along with this one.
        if (!answered.remove(session.id())) {
            dropWaitingPrompts(session, MessageId::isOurs);
        }
        serverInfo.ifPresent(info ->
                shellEnvironment.removePassword(session, info.get().path("pid").asLong()));
    }

    /** Returns the session as it was stored before. */
    JsonNode applyRules(Session session, SessionSetup setup) {
        String id = session.id().value();
        Supplier<List<Rule>> configured = prefetchRules(session.directory(), setup);
        JsonNode stored = wire.call("/api/session/{}", id).get().path("data");
        ArrayNode rules = rules(setup, configured.get());
        if (setup.tools() instanceof ToolPolicy.Unattended unattended) {
            unattended.against(granted(stored)).forEach(rule -> append(rules, rule));
        } else if (setup.tools().equals(new ToolPolicy.AskFirst(true))) {
            // An "always" given in OpenCode itself overrides a rule to ask, and only a denial overrides that.
            granted(stored).stream()
                    .filter(grant ->
                            Set.of(Rule.EDIT, Rule.SHELL, Rule.OUTSIDE_FOLDER).contains(grant.action()))
                    .forEach(grant -> append(rules, new Rule(grant.action(), grant.resource(), Rule.Effect.DENY)));
        }
        if (!rules.equals(stored.has("permissions") ? stored.get("permissions") : rules.arrayNode())) {
            wire.call("/api/session/{}", id).send("PATCH", Json.object().set("permissions", rules));
        }
        return stored;
    }

    private static ArrayNode rules(SessionSetup setup, List<Rule> configured) {
        ArrayNode rules = Json.MAPPER.createArrayNode();
        setup.tools().rules(configured).forEach(rule -> append(rules, rule));
        setup.serverRules().forEach(rule -> append(rules, rule));
        return rules;
    }

    private static void append(ArrayNode rules, Rule rule) {
        rules.addObject()
                .put("action", rule.action())
                .put("resource", rule.resource())
                .put("effect", rule.effect().wireName());
    }

    /** What "always" has saved for the session's project. */
    private List<Rule> granted(JsonNode session) {
        return wire.call("/api/permission/saved")
                .query("projectID", session.path("projectID").asText())
                .get()
                .path("data")
                .valueStream()
                .map(saved -> new Rule(
                        saved.path("action").asText(), saved.path("resource").asText(), Rule.Effect.ALLOW))
                .toList();
    }

    /** OpenCode's own rules, if the session's depend on them. */
    private Supplier<List<Rule>> prefetchRules(@Nullable String directory, SessionSetup setup) {
        if (!setup.tools().dependsOnConfiguration()) {
            return List::of;
        }
        Supplier<JsonNode> agents = catalog.agents(directory).prefetch();
        return () -> rulesOf(agents.get(), setup.agent());
    }

    private static List<Rule> rulesOf(JsonNode agents, @Nullable String agent) {
        return Agents.find(agents.path("data"), "id", agent)
                .path("permissions")
                .valueStream()
                .map(rule -> new Rule(
                        rule.path("action").asText(),
                        rule.path("resource").asText(),
                        Rule.Effect.parse(rule.path("effect").asText())))
                .toList();
    }

    private static ModelRef modelOf(JsonNode model) {
        return new ModelRef(model.path("providerID").asText(), model.path("id").asText());
    }

    @Override
    public void submit(Session session, SessionSetup setup, MessageId id, String prompt, List<Attachment> attachments) {
        // "queue", not the default "steer", which would merge our answer with that of a turn begun elsewhere.
        wire.call("/api/session/{}/prompt", session.id().value())
                .post(promptBody(id, prompt, attachments).put("delivery", "queue"));
    }

    static ObjectNode promptBody(MessageId id, String prompt, List<Attachment> attachments) {
        ObjectNode body = Json.object().put("id", id.value()).put("text", prompt);
        for (Attachment attachment : attachments) {
            body.withArrayProperty("files")
                    .addObject()
                    .put("uri", attachment.dataUrl())
                    .put("name", attachment.name());
        }
        return body;
    }

    void forgetAnswered(Session session) {
        answered.remove(session.id());
    }

    @Override
    public Set<SessionId> activeSessions(Set<String> directories) {
        JsonNode active = wire.call("/api/session/active").get().path("data");
        if (!active.isObject()) {
            throw new BridgeException(Failure.Kind.UPSTREAM_SILENT, "no list of active sessions");
        }
        return active.propertyStream()
                .map(entry -> new SessionId(entry.getKey()))
                .collect(Collectors.toSet());
    }

    @Override
    public Reply read(Session session, MessageId prompt) {
        // Reading the inbox first would cost a call on every turn. A prompt that leaves it meanwhile is found below.
        Optional<List<JsonNode>> rows = history.from(session, prompt);
        Optional<JsonNode> waiting = rows.isPresent()
                ? Optional.empty()
                : waitingPrompts(session)
                        .filter(item -> item.path("id").asText().equals(prompt.value()))
                        .findFirst();
        if (waiting.isPresent()) {
            return Reply.none(V2Replies.ofWaiting(waiting.get(), history.latest(session)), prompt);
        }
        Reply reply = rows.or(() -> history.from(session, prompt))
                .map(V2Replies::of)
                .orElseGet(() -> Reply.none(Reply.Stage.UNSEEN, prompt));
        if (answered.size() >= MAX_REMEMBERED) {
            answered.clear();
        }
        if (prompt.isOurs() && reply.verdict() == Reply.Stage.ANSWERED) {
            answered.add(session.id());
        }
        return reply;
    }

    @Override
    public void interrupt(Session session) {
        dropWaitingPrompts(session, any -> true);
        wire.call("/api/session/{}/interrupt", session.id().value()).post(Json.object());
    }

    private void dropWaitingPrompts(Session session, Predicate<MessageId> which) {
        for (JsonNode item : waitingPrompts(session).toList()) {
            MessageId waiting = new MessageId(item.path("id").asText());
            if (which.test(waiting)) {
                // Its answer is ignored: the prompt may have been delivered meanwhile.
                wire.call("/api/session/{}/inbox/{}", session.id().value(), waiting.value())
                        .exchange("DELETE", null);
            }
        }
    }

    Stream<JsonNode> waitingPrompts(Session session) {
        return wire.call("/api/session/{}/inbox", session.id().value())
                .get()
                .path("data")
                .valueStream()
                .filter(item -> item.path("type").asText().equals("user"));
    }

    @Override
    public Activity peek(Session session) {
        JsonNode latest = history.latest(session);
        JsonNode retry = latest.at("/retry/error");
        return MessageParts.activity(
                latest.path("content"),
                List.of(),
                retry.isObject()
                        ? ReplyBuilder.providerFailure(
                                        retry.path("status"),
                                        retry.path("message").asText())
                                .failure()
                        : null);
    }

    @Override
    public Unprompted findUnprompted(Session session, MessageId after) {
        return history.from(session, after)
                .map(V2Replies::firstUnprompted)
                .or(() -> latestPrompt(session))
                .orElse(new Unprompted(false, after));
    }

    @Override
    public Optional<Unprompted> latestPrompt(Session session) {
        return history.newestFirst(session, "user", 1).findFirst().map(V2Replies::promptOf);
    }

    @Override
    public OpenCodeHttp.Call eventStream() {
        return wire.call("/api/event");
    }

    @Override
    public Frame decode(JsonNode json) {
        return V2Events.decode(json);
    }

    @Override
    public AgentRequests requests() {
        return new V2Requests(
                wire, (directory, agent) -> rulesOf(catalog.agents(directory).get(), agent));
    }

    @Override
    public List<Ability> abilities() {
        return List.of(
                this,
                new V2Projects(wire, catalog),
                new V2Commands(wire, catalog, history, () -> activeSessions(Set.of())),
                new V2FileChanges(wire, history),
                new V2Steering(wire, history, this),
                new V2SessionHistory(wire, history),
                new V2ContextUse(wire, history));
    }
}
