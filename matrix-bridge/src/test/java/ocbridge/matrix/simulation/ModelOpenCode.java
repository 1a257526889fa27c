package ocbridge.matrix.simulation;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ocbridge.common.agent.Ability;
import ocbridge.common.agent.Agent;
import ocbridge.common.agent.AgentEvent;
import ocbridge.common.agent.AgentRequests;
import ocbridge.common.agent.Attachment;
import ocbridge.common.agent.BackgroundTurns;
import ocbridge.common.agent.MessageId;
import ocbridge.common.agent.Reply;
import ocbridge.common.agent.Session;
import ocbridge.common.agent.SessionId;
import ocbridge.common.agent.SessionSetup;
import ocbridge.common.agent.Steering;
import ocbridge.common.agent.Unprompted;
import ocbridge.common.agent.opencode.ServerInfo.Generation;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.failure.Failure;

/** OpenCode as its adapters show it. A new method wraps its effect in {@link #call} to get crashes and faults. */
final class ModelOpenCode implements Agent, BackgroundTurns, Steering {
    private static final Duration TIMEOUT = ofSeconds(10);

    /** The prompts that reached the language model, in order. */
    final List<String> ran = new ArrayList<>();

    /** The names of each submitted prompt's files. */
    final Map<MessageId, List<String>> attached = new LinkedHashMap<>();
    /** The names of the calls that time out with no effect. */
    final Set<String> hanging = new HashSet<>();

    /** The names of the calls that fail at once, with no effect. */
    final Map<String, Failure.Kind> failing = new HashMap<>();

    /** The names of the calls that take effect, and whose response is lost. */
    final Set<String> unanswered = new HashSet<>();

    /** The names of all the calls that were made, in order. */
    final List<String> called = new ArrayList<>();

    /** How many background jobs each answer says that its turn has started. */
    int backgroundJobs;

    /** The share of calls whose request or response is lost. */
    double loss;

    /** If set, every call throws it. */
    Throwable breaksWith;

    /** Whether it has that ability. */
    boolean steers = true;

    /** What the latest prompt's session was told. */
    String instructions;

    int calls;
    Consumer<MessageId> onRun = id -> {};
    Consumer<AgentEvent> onEvent = event -> {};

    final ModelRequests requests;

    private final String idPrefix;
    private final Generation generation;
    private final VirtualTime time;
    private final Random random;
    private final Steps steps;
    private final Map<SessionId, ModelSession> sessions = new LinkedHashMap<>();
    private int sessionsMade;
    private Instant downUntil = Instant.EPOCH;
    private Instant silentUntil = Instant.EPOCH;

    ModelOpenCode(Generation generation, VirtualTime time, Random random, Steps steps) {
        this("", generation, time, random, steps);
    }

    /** @param idPrefix keeps its ids apart from another server's, as real ones are */
    ModelOpenCode(String idPrefix, Generation generation, VirtualTime time, Random random, Steps steps) {
        this.idPrefix = idPrefix;
        this.generation = generation;
        this.time = time;
        this.random = random;
        this.steps = steps;
        requests = new ModelRequests(idPrefix, generation, time, random, this::call);
    }

    void restart(Duration downtime) {
        sessions.values().forEach(ModelSession::kill);
        requests.kill();
        downUntil = time.now().plus(downtime);
    }

    /** Turns run on, out of reach. */
    void goSilent(Duration duration) {
        silentUntil = time.now().plus(duration);
    }

    void deleteSessions() {
        sessions.values().forEach(ModelSession::kill);
        sessions.clear();
        requests.kill();
        requests.deleteSessions();
    }

    /** As someone at OpenCode's own terminal would. */
    void interruptElsewhere() {
        sessions.values().forEach(ModelSession::interrupt);
    }

    /** As someone at OpenCode's own terminal would, in every session. */
    void promptElsewhere(String prompt) {
        sessions.values().forEach(session -> session.submit(MessageId.generate(), prompt));
    }

    /** After a turn was cut off, a session may wait at a request until its next prompt. That is not work. */
    boolean isAtWork() {
        return sessions.keySet().stream().anyMatch(id -> sessions.get(id).isAtWork() && !requests.holdUp(id));
    }

    @Override
    public String version() {
        return call("version", () -> "model");
    }

    @Override
    public Duration startDelay() {
        return ofSeconds(30);
    }

    @Override
    public Session createSession(String title, String directory, SessionSetup setup) {
        return call("createSession", () -> {
            SessionId id = new SessionId("ses_" + idPrefix + ++sessionsMade);
            Runnable onChange = () -> onEvent.accept(new AgentEvent.Changed(id));
            sessions.put(id, new ModelSession(id, generation, time, random, requests, this::reachModel, onChange));
            return new Session(id, directory == null ? "/workspace" : directory);
        });
    }

    @Override
    public void prepare(Session session, SessionSetup setup) {
        instructions = setup.instructions();
        tell("prepare", session, ModelSession::dropSteers);
    }

    @Override
    public void submit(Session session, SessionSetup setup, MessageId id, String prompt, List<Attachment> attachments) {
        attached.put(id, attachments.stream().map(Attachment::name).toList());
        tell("submit", session, found -> found.submit(id, prompt));
    }

    @Override
    public Set<SessionId> activeSessions(Set<String> directories) {
        return call(
                "activeSessions",
                () -> Stream.concat(
                                sessions.keySet().stream()
                                        .filter(id -> sessions.get(id).showsAsActive()),
                                requests.activeSessions())
                        .collect(Collectors.toSet()));
    }

    @Override
    public Reply read(Session session, MessageId prompt) {
        Reply reply = call("read", () -> find(session).read(prompt));
        return new Reply(reply.verdict(), reply.text(), reply.usage(), reply.lastMessage(), backgroundJobs);
    }

    /** No job ever ends. Without jobs, the call would only add steps to crash at. */
    @Override
    public Unprompted findUnprompted(Session session, MessageId after) {
        Unprompted none = new Unprompted(false, after);
        return backgroundJobs == 0 ? none : call("findUnprompted", () -> none);
    }

    @Override
    public Optional<Unprompted> latestPrompt(Session session) {
        return Optional.empty();
    }

    @Override
    public void interrupt(Session session) {
        tell("interrupt", session, ModelSession::interrupt);
    }

    @Override
    public <T extends Ability> Optional<T> ability(Class<T> kind) {
        return Agent.super.ability(kind).filter(found -> steers || !kind.equals(Steering.class));
    }

    @Override
    public boolean hasBegun(Session session, MessageId prompt) {
        return call("hasBegun", () -> find(session).hasBegun(prompt));
    }

    @Override
    public void steer(Session session, SessionSetup setup, MessageId id, String prompt, List<Attachment> attachments) {
        tell("steer", session, found -> found.steer(id, prompt));
    }

    @Override
    public SteeredReply readSteered(Session session, MessageId prompt, Set<MessageId> sent) {
        return call("readSteered", () -> find(session).readSteered(prompt, sent));
    }

    @Override
    public boolean withdraw(Session session, MessageId steer) {
        return call("withdraw", () -> find(session).withdraw(steer));
    }

    private void reachModel(ModelSession.Prompt prompt) {
        steps.note("the model gets " + prompt.text);
        ran.add(prompt.text);
        onRun.accept(prompt.id);
    }

    private ModelSession find(Session session) {
        return Optional.ofNullable(sessions.get(session.id()))
                .orElseThrow(() -> new BridgeException(Failure.Kind.SESSION_GONE));
    }

    private void tell(String name, Session session, Consumer<ModelSession> effect) {
        call(name, () -> {
            effect.accept(find(session));
            return true;
        });
    }

    /** Other tasks run while the request travels, and again while the response does. */
    private <T> T call(String name, Supplier<T> effect) {
        calls++;
        called.add(name);
        if (breaksWith instanceof Error error) {
            throw error;
        } else if (breaksWith instanceof RuntimeException exception) {
            throw exception;
        }
        time.pass(ofMillis(random.nextInt(200)));
        if (time.now().isBefore(downUntil)) {
            steps.take("refused " + name);
            throw new BridgeException(Failure.Kind.UPSTREAM_DOWN);
        }
        if (time.now().isBefore(silentUntil) || hanging.contains(name) || random.nextDouble() < loss / 2) {
            throw timeOut(name);
        }
        if (failing.containsKey(name)) {
            throw new BridgeException(failing.get(name));
        }
        T result = steps.around(name, effect);
        if (unanswered.contains(name) || random.nextDouble() < loss / 2) {
            throw timeOut(name);
        }
        time.pass(ofMillis(random.nextInt(200)));
        return result;
    }

    private BridgeException timeOut(String name) {
        time.pass(TIMEOUT);
        steps.take("timed out " + name);
        return new BridgeException(Failure.Kind.UPSTREAM_SILENT);
    }

    @Override
    public AgentRequests requests() {
        return requests;
    }
}
