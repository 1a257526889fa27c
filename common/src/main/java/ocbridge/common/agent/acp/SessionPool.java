package ocbridge.common.agent.acp;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import ocbridge.common.agent.Session;
import ocbridge.common.agent.SessionId;
import ocbridge.common.agent.SessionSetup;
import ocbridge.common.agent.ToolPolicy;
import ocbridge.common.agent.acp.connection.RpcException;
import ocbridge.common.agent.acp.journal.Journal;
import ocbridge.common.concurrent.Scheduler;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.failure.Failure;
import ocbridge.common.text.Json;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Opens sessions in the agent as they are needed, closes those that rest, and ends an agent that holds none. */
final class SessionPool {
    static final Duration IDLE = Duration.ofMinutes(10);
    /** Resting sessions are closed early to stay within this. */
    static final int MAX_OPEN = 8;
    /** Only sessions at work can take the count this high. */
    static final int MAX_AT_WORK = 32;

    private static final Logger LOG = LoggerFactory.getLogger(SessionPool.class);
    private static final Duration SWEEP_PERIOD = Duration.ofMinutes(1);
    private static final Duration TO_CLOSE = Duration.ofSeconds(10);
    private static final Duration TO_SHARE_A_START = Duration.ofSeconds(5);

    private final AcpSettings settings;
    private final AgentRunner runner;
    private final SessionOpener opener;
    private final Scheduler scheduler;
    /** These four are guarded by this. */
    private final Map<SessionId, OpenSession> open = new HashMap<>();

    private final Set<SessionId> inUse = new HashSet<>();
    private Instant usedAt = Instant.EPOCH;
    private boolean sweepDue;

    SessionPool(AcpSettings settings, AgentRunner runner, Journal journal, Scheduler scheduler) {
        this.settings = settings;
        this.runner = runner;
        this.scheduler = scheduler;
        opener = new SessionOpener(settings, runner, journal);
    }

    /** Nothing else uses or closes the session during the work. */
    <T> T with(Session session, SessionSetup setup, Function<OpenSession, T> work) {
        return using(session.id(), run -> {
            requireEnforceable(setup.tools(), session.directory());
            SessionTerms terms = SessionTerms.of(runner.profile(), setup.tools(), setup.ownServers());
            OpenSession opened = reusable(session.id(), terms).orElseGet(() -> {
                makeRoom(run);
                return opener.open(run, session, terms);
            });
            return work.apply(keep(session.id(), opened));
        });
    }

    /** Reads from any session that is open in that folder, or else from one that is made for this and never prompted. */
    <T> T inspect(String directory, Function<OpenSession, T> read) {
        Optional<OpenSession> any = runner.current().stream()
                .flatMap(run -> run.sessions().stream())
                .filter(session -> session.directory().equals(directory)
                        && session.usedAt().isAfter(Instant.EPOCH))
                .max(Comparator.comparing(OpenSession::usedAt));
        if (any.isPresent()) {
            return read.apply(any.get());
        }
        SessionId key = new SessionId(directory);
        ToolPolicy policy = settings.approvals().policy();
        awaitOtherInspection(key);
        return using(key, run -> {
            runner.profile().check(policy, directory);
            SessionTerms terms = SessionTerms.of(runner.profile(), policy, List.of());
            OpenSession opened = reusable(key, terms).orElseGet(() -> opener.create(run, directory, terms));
            return read.apply(keep(key, opened));
        });
    }

    /** The callers are a transport's threads, of which an agent that hangs must not hold more than one. */
    private synchronized void awaitOtherInspection(SessionId key) {
        long deadline = System.nanoTime() + TO_SHARE_A_START.toNanos();
        try {
            while (inUse.contains(key)) {
                if (deadline - System.nanoTime() <= 0) {
                    throw new BridgeException(Failure.Kind.UPSTREAM_REFUSED, "it is still starting");
                }
                TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new BridgeException(Failure.Kind.UPSTREAM_DOWN, "the daemon is stopping");
        }
    }

    private synchronized OpenSession keep(SessionId id, OpenSession session) {
        open.put(id, session);
        session.markUsed(scheduler.now());
        return session;
    }

    private <T> T using(SessionId id, Function<AgentRun, T> work) {
        acquire(id);
        try {
            AgentRun run = runner.running();
            try {
                T result = work.apply(run);
                runner.noteLogin(null);
                return result;
            } catch (RpcException e) {
                if (RpcFailures.needsLogin(e)) {
                    runner.noteLogin(RpcFailures.beforePrompt(e));
                }
                if (needsRestart(run, e)) {
                    run.channel().close();
                }
                throw new BridgeException(RpcFailures.beforePrompt(e), e);
            }
        } finally {
            release(id);
        }
    }

    /** An agent that timed out may be frozen, and one without a login may look for it only when it starts. */
    private synchronized boolean needsRestart(AgentRun run, RpcException error) {
        boolean isOnlyCaller = inUse.size() == 1;
        return !isAtWork(run)
                && (error instanceof RpcException.TimedOut || (isOnlyCaller && RpcFailures.needsLogin(error)));
    }

    /** The wait is bounded, since each call that the holder makes is. */
    private synchronized void acquire(SessionId id) {
        try {
            while (!inUse.add(id)) {
                wait();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new BridgeException(Failure.Kind.UPSTREAM_DOWN, "the daemon is stopping");
        }
    }

    private synchronized void release(SessionId id) {
        inUse.remove(id);
        usedAt = scheduler.now();
        notifyAll();
        scheduleSweep();
    }

    void requireEnforceable(ToolPolicy policy, String directory) {
        if (!runner.profile().canEnforce(policy)) {
            throw new BridgeException(
                    Failure.Kind.POLICY_UNENFORCEABLE, settings.name().value());
        }
        runner.profile().check(policy, directory);
    }

    private Optional<OpenSession> reusable(SessionId id, SessionTerms terms) {
        OpenSession session;
        synchronized (this) {
            session = open.get(id);
        }
        if (session == null || !session.isOpen()) {
            return Optional.empty();
        }
        if (session.runningTurn().isPresent()) {
            // A stop that the agent has yet to honour. That is settled within seconds.
            throw new BridgeException(Failure.Kind.UPSTREAM_DOWN, "its last turn is still being stopped");
        }
        if (session.terms().equals(terms)) {
            return Optional.of(session);
        }
        session.run().remove(session);
        if (session.run().canCloseSessions()) {
            session.run().channel().call("session/close", Json.object().put("sessionId", session.agentId()), TO_CLOSE);
        }
        return Optional.empty();
    }

    private synchronized void makeRoom(AgentRun run) {
        open.values().removeIf(session -> !session.isOpen());
        List<SessionId> resting = resting();
        // An agent that cannot restore a session would lose its context, so there it stays for as long as it can.
        int limit = run.restoreMethod().isPresent() && run.canCloseSessions() ? MAX_OPEN : MAX_AT_WORK;
        resting.stream().limit(Math.max(0, open.size() + 1 - limit)).forEach(this::close);
        if (open.size() >= MAX_AT_WORK) {
            throw new BridgeException(
                    Failure.Kind.UPSTREAM_REFUSED, "it is running %d turns already".formatted(MAX_AT_WORK));
        }
    }

    /** The longest at rest first. */
    private synchronized List<SessionId> resting() {
        return open.entrySet().stream()
                .filter(entry -> !inUse.contains(entry.getKey())
                        && entry.getValue().runningTurn().isEmpty())
                .sorted(Comparator.comparing(entry -> entry.getValue().usedAt()))
                .map(Map.Entry::getKey)
                .toList();
    }

    /** The session counts as in use until the agent has closed it, so that a late close cannot hit it once reopened. */
    private synchronized void close(SessionId id) {
        OpenSession session = requireNonNull(open.remove(id));
        inUse.add(id);
        CompletableFuture<?> unused = session.run()
                .close(session)
                .orTimeout(TO_CLOSE.toMillis(), TimeUnit.MILLISECONDS)
                .whenComplete((response, error) -> closed(id));
    }

    private synchronized void closed(SessionId id) {
        inUse.remove(id);
        notifyAll();
    }

    synchronized void scheduleSweep() {
        if (!sweepDue) {
            sweepDue = true;
            scheduler.after(SWEEP_PERIOD, this::sweep);
        }
    }

    private void sweep() {
        takeIdleAgent().ifPresent(run -> {
            LOG.info("Backend {} is idle, and is stopped until it is needed", settings.name());
            run.channel().close();
        });
    }

    private synchronized Optional<AgentRun> takeIdleAgent() {
        sweepDue = false;
        open.values().removeIf(session -> !session.isOpen());
        AgentRun run = runner.current().orElse(null);
        if (run == null) {
            return Optional.empty();
        }
        boolean canRestore = run.restoreMethod().isPresent();
        List<SessionId> idle = resting().stream()
                .filter(id -> canRestore
                        && scheduler.hasPassed(
                                IDLE, requireNonNull(open.get(id)).usedAt()))
                .toList();
        boolean allIdle = idle.size() == open.size() && scheduler.hasPassed(IDLE, usedAt);
        // Only its end frees the sessions of an agent that cannot close them.
        boolean holdsTooMany = canRestore && !run.canCloseSessions() && open.size() + run.unclosed() > MAX_OPEN;
        if (inUse.isEmpty() && !isAtWork(run) && (allIdle || holdsTooMany)) {
            runner.detach(run);
            open.clear();
            return Optional.of(run);
        }
        if (run.canCloseSessions()) {
            List<SessionId> resting = resting();
            int surplus = canRestore ? open.size() - MAX_OPEN : 0;
            resting.stream().limit(Math.max(idle.size(), surplus)).forEach(this::close);
        }
        scheduleSweep();
        return Optional.empty();
    }

    private static boolean isAtWork(AgentRun run) {
        return run.sessions().stream().anyMatch(session -> session.runningTurn().isPresent());
    }
}
