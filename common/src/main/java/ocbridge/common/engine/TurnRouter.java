package ocbridge.common.engine;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import ocbridge.common.agent.Backend;
import ocbridge.common.agent.BackendName;
import ocbridge.common.agent.Backends;
import ocbridge.common.agent.Session;
import ocbridge.common.concurrent.Scheduler;
import ocbridge.common.conversation.ConversationStore;
import ocbridge.common.failure.Failure;
import ocbridge.common.request.Delivery;
import ocbridge.common.request.Request;
import ocbridge.common.request.RequestLifecycle;
import ocbridge.common.turn.Outcome;
import ocbridge.common.turn.Turn;
import ocbridge.common.turn.TurnLifecycle;
import ocbridge.common.turn.TurnStore;

/**
 * Tells each backend's engine which stored work is its own. Whichever engine comes across work that is nobody's settles it
 * on the way: a new conversation is placed, and what belongs to a removed backend is ended. None of that blocks.
 */
public final class TurnRouter {
    private final Instant startedAt;

    private final Backends backends;
    private final Placement placement;
    private final ConversationStore conversations;
    private final TurnStore turns;
    private final TurnLifecycle lifecycle;
    private final RequestLifecycle requests;
    private final PollTimeouts timeouts;
    private final Scheduler clock;

    public TurnRouter(
            Backends backends,
            Placement placement,
            ConversationStore conversations,
            TurnStore turns,
            TurnLifecycle lifecycle,
            RequestLifecycle requests,
            PollTimeouts timeouts,
            Scheduler clock) {
        this.backends = backends;
        this.placement = placement;
        this.conversations = conversations;
        this.turns = turns;
        this.lifecycle = lifecycle;
        this.requests = requests;
        this.timeouts = timeouts;
        this.clock = clock;
        startedAt = clock.now();
    }

    /** @param again called once the head has been placed or ended, to look at its conversation anew */
    boolean ownsHead(Backend backend, Turn head, Runnable again) {
        Optional<BackendName> owner = Optional.ofNullable(head.session())
                .map(Session::backend)
                .or(() -> conversations.find(head.conversation()).flatMap(placement::nameOf));
        if (owner.isEmpty()) {
            place(backend, head, again);
        } else if (isRemoved(owner.get())) {
            Failure removed =
                    new Failure(Failure.Kind.BACKEND_REMOVED, owner.get().value());
            lifecycle.end(head, head.stopRequested() ? new Outcome.Stopped() : new Outcome.Failed(removed));
            again.run();
        }
        return owner.equals(Optional.of(backend.name()));
    }

    boolean ownsInterrupt(Backend backend, Turn owed) {
        BackendName owner = requireNonNull(owed.session()).backend();
        if (isRemoved(owner)) {
            turns.clearOwedInterrupt(owed);
        }
        return owner.equals(backend.name());
    }

    boolean ownsRequest(Backend backend, Request unclosed) {
        BackendName owner = unclosed.session().backend();
        if (isRemoved(owner) && unclosed.isOpen()) {
            requests.resolve(unclosed, Request.Resolution.CANCELLED, "", null);
        } else if (isRemoved(owner)) {
            requests.close(unclosed, unclosed.attempted() ? Delivery.UNCONFIRMED : Delivery.MISSED);
        }
        return owner.equals(backend.name());
    }

    /** While no default is up, the turn waits as it would for a single one, and each poll tries again. */
    @SuppressWarnings("FutureReturnValueIgnored") // Probes never fail, and the scheduler logs the rest.
    private void place(Backend asking, Turn head, Runnable again) {
        placement
                .upForChats()
                .thenAccept(up -> asking.scheduler().execute(() -> {
                    if (isOver(head)) {
                        return;
                    }
                    if (placement.place(head.conversation(), up).isPresent()) {
                        again.run();
                    } else if (clock.hasPassed(
                            timeouts.toSubmit(), Collections.max(List.of(head.createdAt(), startedAt)))) {
                        lifecycle.end(head, new Outcome.Failed(new Failure(Failure.Kind.UPSTREAM_DOWN)));
                        again.run();
                    }
                }));
    }

    private boolean isOver(Turn turn) {
        return turns.find(turn.id()).map(Turn::isFinished).orElse(true);
    }

    private boolean isRemoved(BackendName name) {
        return backends.find(name).isEmpty();
    }
}
