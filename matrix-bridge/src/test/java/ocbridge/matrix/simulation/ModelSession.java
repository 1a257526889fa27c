package ocbridge.matrix.simulation;

import static java.time.Duration.ofMillis;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ocbridge.common.agent.MessageId;
import ocbridge.common.agent.Reply;
import ocbridge.common.agent.SessionId;
import ocbridge.common.agent.Steering;
import ocbridge.common.agent.Usage;
import ocbridge.common.agent.opencode.ServerInfo.Generation;
import ocbridge.common.failure.Failure;

/** One session of {@link ModelOpenCode}. A prompt with "slow", "endless" or "failing" in it behaves so, and {@link ModelRequests} knows more words. A slow one has two steps. */
final class ModelSession {
    static final class Prompt {
        final MessageId id;
        final String text;
        Reply.Verdict verdict = Reply.Stage.STARTING;

        /** The steers that its answer answers too. */
        final List<Prompt> joined = new ArrayList<>();

        Prompt(MessageId id, String text) {
            this.id = id;
            this.text = text;
        }
    }

    private final SessionId id;
    private final ModelRequests requests;
    private final Generation generation;
    private final VirtualTime time;
    private final Random random;
    private final Consumer<Prompt> onRun;
    private final Runnable onChange;
    private final Map<MessageId, Prompt> known = new HashMap<>();
    private final List<Prompt> inbox = new ArrayList<>();
    private final List<Prompt> steers = new ArrayList<>();
    private Prompt running;
    private boolean starting;
    private int life;

    ModelSession(
            SessionId id,
            Generation generation,
            VirtualTime time,
            Random random,
            ModelRequests requests,
            Consumer<Prompt> onRun,
            Runnable onChange) {
        this.id = id;
        this.requests = requests;
        this.generation = generation;
        this.time = time;
        this.random = random;
        this.onRun = onRun;
        this.onChange = onChange;
    }

    static String answerTo(String prompt) {
        return "answer to " + prompt;
    }

    /** v2 ignores an id that it has; v1 runs it again. */
    void submit(MessageId id, String text) {
        withdraw(id);
        if (generation == Generation.V1 || !known.containsKey(id)) {
            Prompt prompt = new Prompt(id, text);
            known.put(id, prompt);
            inbox.add(prompt);
        }
        startNext();
    }

    /** It is only stored, for the next step of whatever runs. */
    void steer(MessageId id, String text) {
        if (!known.containsKey(id)) {
            Prompt steer = new Prompt(id, text);
            known.put(id, steer);
            steers.add(steer);
        }
    }

    boolean hasBegun(MessageId id) {
        return known.containsKey(id) && (generation == Generation.V1 || !inbox.contains(known.get(id)));
    }

    boolean withdraw(MessageId id) {
        return steers.remove(known.get(id)) && known.remove(id) != null;
    }

    /** As {@code prepare} does on v2. On v1 a steer stays in the history, and is never answered by itself. */
    void dropSteers() {
        steers.forEach(steer -> known.remove(steer.id));
        steers.clear();
    }

    Steering.SteeredReply readSteered(MessageId id, Set<MessageId> sent) {
        Set<MessageId> joined =
                known.get(id).joined.stream().map(steer -> steer.id).collect(Collectors.toSet());
        Set<MessageId> following = sent.stream()
                .filter(steer ->
                        known.containsKey(steer) && !steers.contains(known.get(steer)) && !joined.contains(steer))
                .collect(Collectors.toSet());
        return new Steering.SteeredReply(read(id), joined, following);
    }

    private void takeSteers(Prompt prompt) {
        if (prompt == running) {
            steers.forEach(onRun);
            prompt.joined.addAll(steers);
            steers.clear();
        }
    }

    boolean isAtWork() {
        return starting || running != null;
    }

    /** v1 shows a turn only once it has begun. */
    boolean showsAsActive() {
        return generation == Generation.V2 ? isAtWork() : running != null;
    }

    Reply read(MessageId id) {
        Prompt prompt = known.get(id);
        if (prompt != null && prompt.verdict == Reply.Stage.ANSWERED) {
            String answered = Stream.concat(Stream.of(prompt), prompt.joined.stream())
                    .map(one -> one.text)
                    .collect(Collectors.joining(" and "));
            return new Reply(prompt.verdict, answerTo(answered), Usage.NONE, id, 0);
        }
        return Reply.none(prompt == null ? Reply.Stage.UNSEEN : prompt.verdict, id);
    }

    /** v2 lets go a moment later. v1 does at once, but misses a turn that has yet to begin. */
    void interrupt() {
        Prompt interrupted = running;
        requests.interrupt(id);
        if (generation == Generation.V2) {
            dropSteers();
            inbox.forEach(prompt -> known.remove(prompt.id));
            inbox.clear();
            later(ofMillis(random.nextInt(400)), () -> finish(interrupted, Reply.Stage.INTERRUPTED));
        } else {
            finish(interrupted, Reply.Stage.INTERRUPTED);
        }
    }

    /** The running turn gets no outcome. On v2 the prompts that wait stay parked, and run with the next one. */
    void kill() {
        life++;
        running = null;
        starting = false;
        if (generation == Generation.V1) {
            inbox.clear();
        }
    }

    private void startNext() {
        if (!isAtWork() && !inbox.isEmpty()) {
            starting = true;
            int longest = generation == Generation.V1 && random.nextBoolean() ? 20_000 : 1_000;
            later(ofMillis(random.nextInt(longest)), this::run);
        }
    }

    private void run() {
        starting = false;
        if (inbox.isEmpty()) {
            return;
        }
        run(inbox.remove(0));
    }

    private void run(Prompt prompt) {
        running = prompt;
        prompt.verdict = Reply.Stage.OPEN;
        onRun.accept(prompt);
        takeSteers(prompt);
        if (prompt.text.contains("slow")) {
            later(Duration.ofSeconds(8), () -> takeSteers(prompt));
        }
        onChange.run();
        Reply.Verdict verdict = prompt.text.contains("failing")
                ? new Reply.Failed(Failure.Kind.AGENT_FAILED, prompt.text)
                : Reply.Stage.ANSWERED;
        if (ModelRequests.asks(prompt.text)) {
            requests.start(
                    id,
                    prompt.text,
                    denied -> finish(prompt, denied ? new Reply.Failed(Failure.Kind.TOOL_DENIED, "") : verdict));
        } else if (!prompt.text.contains("endless")) {
            later(
                    ofMillis(prompt.text.contains("slow") ? 17_000 : random.nextInt(2_000)),
                    () -> finish(prompt, verdict));
        }
    }

    private void finish(Prompt prompt, Reply.Verdict verdict) {
        if (prompt != null && prompt == running) {
            prompt.verdict = verdict;
            running = null;
            // A steer that came during the last step gets an answer of its own.
            if (verdict == Reply.Stage.ANSWERED && !steers.isEmpty()) {
                run(steers.remove(0));
            }
            startNext();
            onChange.run();
        }
    }

    private void later(Duration delay, Runnable work) {
        int lifeThen = life;
        time.after(delay, () -> {
            if (life == lifeThen) {
                work.run();
            }
        });
    }
}
