package ocbridge.matrix.simulation;

import static java.time.Duration.ofMillis;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import ocbridge.common.agent.AgentRequests;
import ocbridge.common.agent.Ask;
import ocbridge.common.agent.Rule;
import ocbridge.common.agent.Session;
import ocbridge.common.agent.SessionId;
import ocbridge.common.agent.opencode.ServerInfo.Generation;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.failure.Failure;

/**
 * The tool calls of {@link ModelOpenCode}. A prompt with "command" in it asks to run one, with "pair" two at once, with
 * "subagent" one in a child session, and with "question" it asks for a colour. Each call has a task, which names it.
 */
final class ModelRequests implements AgentRequests {
    static final String TASK = "task-";

    /** Gives a call to OpenCode its crashes and faults. */
    interface Network {
        <T> T call(String name, Supplier<T> effect);
    }

    private static final class Call {
        String task;
        String prompt;
        SessionId root;
        SessionId session;
        Ask ask;
        Runnable onEnd;
        CallState state = CallState.RUNNING;
        boolean listed = true;
        boolean alive = true;
    }

    /** The tasks whose command was run or whose question got an answer, in order. */
    final List<String> effects = new ArrayList<>();

    /** The answers, and the reasons for denials, that the agent read. */
    final List<String> heard = new ArrayList<>();

    /** The prompts whose turn a denial ended. */
    final Set<String> denied = new HashSet<>();

    Duration longestCommand = Duration.ofSeconds(3);

    private final String idPrefix;
    private final Generation generation;
    private final VirtualTime time;
    private final Random random;
    private final Network network;
    private final Map<String, Call> calls = new LinkedHashMap<>();
    private final Set<SessionId> deleted = new HashSet<>();

    ModelRequests(String idPrefix, Generation generation, VirtualTime time, Random random, Network network) {
        this.idPrefix = idPrefix;
        this.generation = generation;
        this.time = time;
        this.random = random;
        this.network = network;
    }

    static boolean asks(String prompt) {
        return Stream.of("command", "pair", "subagent", "question").anyMatch(prompt::contains);
    }

    /** @param onEnd hears, once all the prompt's calls have ended, whether a denial ends the turn */
    void start(SessionId root, String prompt, Consumer<Boolean> onEnd) {
        for (String suffix : prompt.contains("pair") ? List.of("-a", "-b") : List.of("")) {
            Call call = new Call();
            call.task = TASK + prompt.replace(Scenario.PROMPT, "") + suffix;
            call.prompt = prompt;
            call.root = root;
            call.session = prompt.contains("subagent") ? new SessionId(root.value() + "_child") : root;
            call.ask = prompt.contains("question") ? question(call.task) : command(call.task, prompt);
            call.onEnd = () -> {
                if (of(root).noneMatch(other -> other.alive)) {
                    onEnd.accept(denied.contains(prompt));
                }
            };
            calls.put("req_" + idPrefix + calls.size(), call);
        }
    }

    private static Ask command(String task, String prompt) {
        String line = "append " + task;
        Ask.Input input = new Ask.Input(line, prompt.contains("nested") ? "sub/folder" : "", false);
        return new Ask.Permission(Rule.SHELL, line, List.of(line), List.of("append *"), input);
    }

    private static Ask question(String task) {
        List<Ask.Option> options = List.of(new Ask.Option("Red", "Red", ""), new Ask.Option("Blue", "Blue", ""));
        return new Ask.Questions(List.of(new Ask.Question("q0", "Which colour for " + task + " ?", options, false)));
    }

    /** v1 goes on listing the requests. */
    void interrupt(SessionId root) {
        of(root).filter(call -> call.alive).forEach(call -> {
            call.alive = false;
            call.state = CallState.FAILED;
            call.listed &= generation == Generation.V1;
        });
    }

    /** The requests are lost, and their calls stay stored as running. */
    void kill() {
        calls.values().forEach(call -> {
            call.alive = false;
            call.listed = false;
        });
    }

    void deleteSessions() {
        calls.values().forEach(call -> deleted.add(call.session));
    }

    boolean holdUp(SessionId root) {
        return of(root).anyMatch(call -> call.alive && call.listed);
    }

    Stream<SessionId> activeSessions() {
        return calls.values().stream().filter(call -> call.alive).map(call -> call.session);
    }

    /** As someone at OpenCode's own terminal would. False if it no longer waits. */
    boolean allowElsewhere(String task) {
        return waiting(task).map(this::run).orElse(false);
    }

    void denyElsewhere(String task) {
        refuse(waiting(task).orElseThrow(), "");
    }

    private Optional<Call> waiting(String task) {
        return calls.values().stream()
                .filter(call -> call.task.equals(task) && call.listed && call.alive)
                .findFirst();
    }

    @Override
    public List<Listed> list(String directory) {
        // Otherwise each poll of a scenario with no tools would add steps to crash at, all alike.
        if (calls.isEmpty()) {
            return List.of();
        }
        return network.call(
                "list",
                () -> calls.entrySet().stream()
                        .filter(entry -> entry.getValue().listed)
                        .map(entry -> listed(entry.getKey(), entry.getValue()))
                        .toList());
    }

    private Listed listed(String id, Call call) {
        return new Listed(
                id,
                call.session,
                new CallId("msg_" + id, id),
                call.ask instanceof Ask.Questions,
                () -> network.call(
                        "ask",
                        () -> Optional.of(call.ask)
                                .filter(ask -> generation == Generation.V2 || call.state == CallState.RUNNING)));
    }

    @Override
    public Optional<SessionId> parentOf(SessionId session) {
        return network.call(
                "parentOf",
                () -> calls.values().stream()
                        .filter(call -> call.session.equals(session) && !call.root.equals(session))
                        .map(call -> call.root)
                        .findFirst());
    }

    @Override
    public CallState stateOf(Session session, CallId call) {
        return network.call("stateOf", () -> {
            if (deleted.contains(session.id())) {
                throw new BridgeException(Failure.Kind.SESSION_GONE);
            }
            return calls.get(call.id()).state;
        });
    }

    @Override
    public boolean allow(Session session, String id) {
        return reply("allow", session, id, this::run);
    }

    @Override
    public boolean deny(Session session, String id, Ask ask, String reason) {
        return reply("deny", session, id, call -> refuse(call, reason));
    }

    @Override
    public boolean answer(Session session, String id, Ask.Questions ask, List<List<String>> answers) {
        return reply("answer", session, id, call -> {
            if (run(call)) {
                answers.forEach(heard::addAll);
            }
        });
    }

    /** v2 wants the id of the session that asks, even a subagent's. */
    private boolean reply(String name, Session session, String id, Consumer<Call> effect) {
        return network.call(name, () -> {
            Call call = calls.get(id);
            boolean found = call.listed && (generation == Generation.V1 || call.session.equals(session.id()));
            if (found) {
                effect.accept(call);
            }
            return found;
        });
    }

    private boolean run(Call call) {
        call.listed = false;
        if (call.alive) {
            effects.add(call.task);
            time.after(ofMillis(random.nextLong(longestCommand.toMillis())), () -> end(call, CallState.COMPLETED));
        }
        return call.alive;
    }

    /** It takes the session's other requests down too. With no reason it ends the turn, though not a parent's. */
    private void refuse(Call call, String reason) {
        if (call.alive && !reason.isEmpty()) {
            heard.add(reason);
        }
        List<Call> refused = calls.values().stream()
                .filter(other -> other.listed && other.session.equals(call.session))
                .toList();
        for (Call one : refused) {
            if (one.alive && one.session.equals(one.root) && (reason.isEmpty() || one != call)) {
                denied.add(one.prompt);
            }
            one.listed = false;
        }
        refused.forEach(one -> end(one, CallState.REFUSED));
    }

    private void end(Call call, CallState state) {
        if (call.alive) {
            call.alive = false;
            call.state = state;
            call.onEnd.run();
        }
    }

    private Stream<Call> of(SessionId root) {
        return calls.values().stream().filter(call -> call.root.equals(root));
    }
}
