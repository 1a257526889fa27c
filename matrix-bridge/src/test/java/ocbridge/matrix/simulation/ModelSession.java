package ocbridge.matrix.simulation;

import static java.time.Duration.ofMillis;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import ocbridge.common.agent.MessageId;
import ocbridge.common.agent.Reply;
import ocbridge.common.agent.SessionId;
import ocbridge.common.agent.Usage;
import ocbridge.common.agent.opencode.ServerInfo.Generation;
import ocbridge.common.failure.Failure;

/** One session of {@link ModelOpenCode}. A prompt with "slow", "endless" or "failing" in it behaves so, and {@link ModelRequests} knows more words. */
final class ModelSession {
    static final class Prompt {
        final MessageId id;
        final String text;
        Reply.Verdict verdict = Reply.Stage.STARTING;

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
        if (generation == Generation.V1 || !known.containsKey(id)) {
            Prompt prompt = new Prompt(id, text);
            known.put(id, prompt);
            inbox.add(prompt);
        }
        startNext();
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
            return new Reply(prompt.verdict, answerTo(prompt.text), Usage.NONE, id, 0);
        }
        return Reply.none(prompt == null ? Reply.Stage.UNSEEN : prompt.verdict, id);
    }

    /** v2 lets go a moment later. v1 does at once, but misses a turn that has yet to begin. */
    void interrupt() {
        Prompt interrupted = running;
        requests.interrupt(id);
        if (generation == Generation.V2) {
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
        Prompt prompt = inbox.remove(0);
        running = prompt;
        prompt.verdict = Reply.Stage.OPEN;
        onRun.accept(prompt);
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
