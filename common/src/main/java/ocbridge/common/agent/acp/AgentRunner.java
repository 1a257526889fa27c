package ocbridge.common.agent.acp;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import ocbridge.common.agent.acp.connection.RpcException;
import ocbridge.common.agent.acp.profile.AgentProfile;
import ocbridge.common.concurrent.Scheduler;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.failure.Failure;
import ocbridge.common.text.Json;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Starts the agent when it is needed. Callers that come during a start share it, and its failure. */
final class AgentRunner {
    private static final Logger LOG = LoggerFactory.getLogger(AgentRunner.class);
    private static final Duration PING_TIMEOUT = Duration.ofSeconds(20);
    /** How often health checks may start an agent that could not be started. */
    private static final Duration RETRY_PERIOD = Duration.ofSeconds(30);

    /** How long a missing login counts as being down. Only a new session can show that it has been mended. */
    private static final Duration LOGIN_RETRY_PERIOD = Duration.ofMinutes(10);

    private final AcpSettings settings;
    private final AcpChannel.Opener opener;
    private final Scheduler clock;
    private @Nullable CompletableFuture<AgentRun> start;
    private @Nullable AgentRun launched;
    private boolean closed;
    private volatile AgentProfile profile;
    private volatile String version = "";
    private volatile @Nullable Failure startFailure;
    private volatile @Nullable Failure loginFailure;
    private volatile Instant failedAt = Instant.EPOCH;

    AgentRunner(AcpSettings settings, AcpChannel.Opener opener, Scheduler clock) {
        this.settings = settings;
        this.opener = opener;
        this.clock = clock;
        profile = settings.profile();
    }

    /** As the agent's last start confirmed it. */
    AgentProfile profile() {
        return profile;
    }

    synchronized Optional<AgentRun> current() {
        return Optional.ofNullable(start)
                .filter(begun -> begun.isDone() && !begun.isCompletedExceptionally())
                .map(CompletableFuture::join)
                .filter(run -> run.channel().isOpen());
    }

    /** Waits no longer than the start's own time limit. */
    AgentRun running() {
        CompletableFuture<AgentRun> shared;
        boolean mustStart;
        synchronized (this) {
            if (closed) {
                throw new BridgeException(Failure.Kind.UPSTREAM_DOWN, "the daemon is stopping");
            }
            mustStart = start == null || (start.isDone() && current().isEmpty());
            shared = mustStart ? new CompletableFuture<>() : requireNonNull(start);
            start = shared;
        }
        if (mustStart) {
            start(shared);
        }
        try {
            return shared.join();
        } catch (CompletionException e) {
            throw new BridgeException(failureOf(requireNonNull(e.getCause())), e);
        }
    }

    private void start(CompletableFuture<AgentRun> shared) {
        try {
            AgentRun run = new AgentRun(opener);
            if (!adopt(run)) {
                run.channel().close();
            }
            run.initialize(settings.startTimeout());
            profile = settings.profile().confirmedBy(run.initialized());
            version = run.version();
            startFailure = null;
            LOG.info("Backend {} has started: {}", settings.name(), version);
            shared.complete(run);
        } catch (BridgeException | RpcException e) {
            failedAt = clock.now();
            startFailure = failureOf(e);
            LOG.warn("Backend {} cannot start: {}", settings.name(), e.getMessage());
            shared.completeExceptionally(e);
        } finally {
            // After any other error, so that no caller waits for ever.
            shared.completeExceptionally(new BridgeException(Failure.Kind.INTERNAL));
        }
    }

    private synchronized boolean adopt(AgentRun run) {
        launched = run;
        return !closed;
    }

    private synchronized boolean isClosed() {
        return closed;
    }

    /** A failed start is no outage: waiting for it would only start the agent again, and hide the cause. */
    private Failure failureOf(Throwable error) {
        if (isClosed()) {
            return new Failure(Failure.Kind.UPSTREAM_DOWN, "the daemon is stopping");
        }
        return error instanceof BridgeException bridge ? bridge.failure() : RpcFailures.beforePrompt(error);
    }

    /** Empty if the agent has never been needed. One that rests is not started for this, unless its last start failed. */
    String version() {
        Failure failure = startFailure;
        if (failure != null) {
            if (!clock.hasPassed(RETRY_PERIOD, failedAt)) {
                throw new BridgeException(failure, null);
            }
            return running().version();
        }
        Failure noLogin = loginFailure;
        if (noLogin != null && !clock.hasPassed(LOGIN_RETRY_PERIOD, failedAt)) {
            throw new BridgeException(noLogin, null);
        }
        current().ifPresent(AgentRunner::ping);
        return version;
    }

    /** @param failure null if the agent has a login */
    void noteLogin(@Nullable Failure failure) {
        if (failure != null) {
            failedAt = clock.now();
        }
        loginFailure = failure;
    }

    /** ACP has no ping, but an agent must answer a method that it does not know. */
    private static void ping(AgentRun run) {
        try {
            run.channel().call("_ocbridge/ping", Json.object(), PING_TIMEOUT);
        } catch (RpcException e) {
            if (!(e instanceof RpcException.Refused)) {
                throw new BridgeException(new Failure(Failure.Kind.UPSTREAM_SILENT, RpcFailures.reason(e)), e);
            }
        }
    }

    /** The next caller gets a new run. The old one is the caller's to close. */
    synchronized void detach(AgentRun run) {
        if (current().filter(run::equals).isPresent()) {
            start = null;
        }
    }

    void close() {
        AgentRun last;
        synchronized (this) {
            closed = true;
            last = launched;
        }
        if (last != null) {
            last.channel().close();
        }
    }
}
