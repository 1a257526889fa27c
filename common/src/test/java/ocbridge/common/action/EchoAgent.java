package ocbridge.common.action;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import ocbridge.common.agent.Agent;
import ocbridge.common.agent.AgentRequests;
import ocbridge.common.agent.Attachment;
import ocbridge.common.agent.MessageId;
import ocbridge.common.agent.Reply;
import ocbridge.common.agent.Session;
import ocbridge.common.agent.SessionId;
import ocbridge.common.agent.SessionSetup;
import ocbridge.common.agent.ToolPolicy;
import ocbridge.common.agent.Usage;

/** Answers each prompt with itself, at once. While it is frozen, each call holds its thread. */
final class EchoAgent implements Agent {
    final Map<MessageId, String> prompts = new ConcurrentHashMap<>();
    final AtomicInteger calls = new AtomicInteger();
    volatile Predicate<ToolPolicy> enforces = policy -> true;

    private volatile CompletableFuture<Void> thawed = CompletableFuture.completedFuture(null);

    void freeze() {
        thawed = new CompletableFuture<>();
    }

    void thaw() {
        thawed.complete(null);
    }

    @Override
    public String version() {
        call();
        return "1";
    }

    @Override
    public boolean canEnforce(ToolPolicy tools) {
        return enforces.test(tools);
    }

    @Override
    public Session createSession(String title, String directory, SessionSetup setup) {
        call();
        return new Session(new SessionId("ses_" + UUID.randomUUID()), Objects.toString(directory, "/workspace"));
    }

    @Override
    public void prepare(Session session, SessionSetup setup) {
        call();
    }

    @Override
    public void submit(Session session, SessionSetup setup, MessageId id, String prompt, List<Attachment> attachments) {
        call();
        prompts.put(id, prompt);
    }

    @Override
    public Duration startDelay() {
        return Duration.ZERO;
    }

    @Override
    public Set<SessionId> activeSessions(Set<String> directories) {
        call();
        return Set.of();
    }

    @Override
    public Reply read(Session session, MessageId prompt) {
        call();
        return prompts.containsKey(prompt)
                ? new Reply(Reply.Stage.ANSWERED, prompts.get(prompt), Usage.NONE, prompt, 0)
                : Reply.none(Reply.Stage.UNSEEN, prompt);
    }

    @Override
    public void interrupt(Session session) {
        call();
    }

    @Override
    public AgentRequests requests() {
        throw new AssertionError("No session of this agent is ever at work");
    }

    private void call() {
        calls.incrementAndGet();
        thawed.join();
    }
}
