package ocbridge.common.agent.acp;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import ocbridge.common.text.Json;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Stops a turn. If the agent ignores the cancel, its session is closed, and failing that the agent is killed. */
final class Cancellation {
    /** Together short of the 15 s after which the engine calls a stop unconfirmed. */
    static final Duration TO_CANCEL = Duration.ofSeconds(8);

    static final Duration TO_CLOSE = Duration.ofSeconds(4);

    private static final Logger LOG = LoggerFactory.getLogger(Cancellation.class);

    private final RunningTurn.Services services;
    private final OpenSession open;
    private final RunningTurn turn;
    private final Runnable onClosed;

    /** @param onClosed ends the turn, whose prompt may get no response once its session is closed */
    Cancellation(RunningTurn.Services services, OpenSession open, RunningTurn turn, Runnable onClosed) {
        this.services = services;
        this.open = open;
        this.turn = turn;
        this.onClosed = onClosed;
    }

    void start() {
        open.run().channel().sendNotification("session/cancel", params());
        // Not at once: a refusal that caused the stop is on its way, and the engine's threads may all be waiting.
        ifRunningAfter(Duration.ZERO, () -> services.requests().cancel(turn.session()));
        ifRunningAfter(TO_CANCEL, this::closeSession);
        ifRunningAfter(TO_CANCEL.plus(TO_CLOSE), this::killAgent);
    }

    private void ifRunningAfter(Duration delay, Runnable step) {
        services.scheduler().deadline(delay, () -> {
            if (turn.isRunning()) {
                step.run();
            }
        });
    }

    private void closeSession() {
        if (open.run().canCloseSessions()) {
            CompletableFuture<?> unused = open.run()
                    .channel()
                    .request("session/close", params())
                    .thenRun(() -> {
                        open.run().remove(open);
                        onClosed.run();
                    });
        }
    }

    private void killAgent() {
        LOG.warn("Backend {} does not stop session {}, so it is killed", services.backend(), turn.session());
        open.run().channel().close();
    }

    private JsonNode params() {
        return Json.object().put("sessionId", open.agentId());
    }
}
