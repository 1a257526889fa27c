package ocbridge.common.engine;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import ocbridge.common.agent.AgentEvent;
import ocbridge.common.agent.Backend;
import ocbridge.common.agent.BackendName;
import ocbridge.common.agent.Session;
import ocbridge.common.agent.SessionId;
import ocbridge.common.concurrent.KeyedExecutor;
import ocbridge.common.concurrent.Scheduler;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.conversation.ConversationId;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.failure.Failure;
import ocbridge.common.turn.Outcome;
import ocbridge.common.turn.Transports;
import ocbridge.common.turn.Turn;
import ocbridge.common.turn.TurnId;
import ocbridge.common.turn.TurnLifecycle;
import ocbridge.common.turn.TurnStore;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Moves one backend's stored turns on. It polls the agent once for all of them, and not at all when there are none
 * and no interrupt is owed. A conversation's calls to the agent run one at a time, and a slow one holds up no
 * other conversation.
 */
public final class TurnEngine {
    private static final Logger LOG = LoggerFactory.getLogger(TurnEngine.class);

    private final KeyedExecutor<ConversationId> executor;
    private final KeyedExecutor<TurnEngine> polls;
    private final Map<TurnId, TurnWatchState> states = new ConcurrentHashMap<>();
    private boolean reachable = true;

    private final TurnStore store;
    private final TurnLifecycle lifecycle;
    private final Transports transports;
    private final Submitter submitter;
    private final SteerSender steers;
    private final Reconciler reconciler;
    private final InterruptSender interrupts;
    private final TurnRouter router;
    private final BackgroundTurnTracker backgroundTurns;
    private final ProgressTracker progress;
    private final RequestPoller requests;
    private final Backend backend;
    private final PollTimeouts timeouts;
    private final Scheduler scheduler;

    public TurnEngine(
            TurnStore store,
            TurnLifecycle lifecycle,
            Transports transports,
            Submitter submitter,
            SteerSender steers,
            Reconciler reconciler,
            TurnRouter router,
            BackgroundTurnTracker backgroundTurns,
            ProgressTracker progress,
            RequestPoller requests,
            Backend backend,
            PollTimeouts timeouts) {
        this.store = store;
        this.lifecycle = lifecycle;
        this.transports = transports;
        this.submitter = submitter;
        this.steers = steers;
        this.reconciler = reconciler;
        this.router = router;
        this.backgroundTurns = backgroundTurns;
        this.progress = progress;
        this.requests = requests;
        this.backend = backend;
        this.timeouts = timeouts;
        scheduler = backend.scheduler();
        interrupts = new InterruptSender(store, reconciler, backend.agent(), scheduler);
        executor = new KeyedExecutor<>(scheduler);
        polls = new KeyedExecutor<>(scheduler);
    }

    BackendName backend() {
        return backend.name();
    }

    String streamedText(SessionId session) {
        return progress.streamedText(session);
    }

    void start() {
        wake();
        scheduler.every(timeouts.poll(), this::wake);
    }

    /** Polls now rather than at the next interval. */
    void wake() {
        polls.run(this, this::poll);
    }

    void wake(ConversationId conversation) {
        executor.run(conversation, () -> advance(conversation));
    }

    void onEvent(AgentEvent event) {
        if (event instanceof AgentEvent.Connected) {
            wake();
            // No event tells of what was typed at the desk while the stream was down.
            scheduler.execute(() -> backgroundTurns.noteFollowed(backend.name()).forEach(this::wake));
        } else if (event instanceof AgentEvent.Prompted prompted) {
            scheduler.execute(() -> backgroundTurns.notePrompt(prompted).ifPresent(this::wake));
        } else if (event instanceof AgentEvent.Changed changed) {
            scheduler.execute(() -> changed(changed.session()));
        } else if (event instanceof AgentEvent.Progressed progressed) {
            progress.onProgress(progressed.session());
        } else if (event instanceof AgentEvent.TextDelta delta) {
            progress.onText(delta);
        }
    }

    private void changed(SessionId session) {
        Optional<Conversation> holder = backgroundTurns.holding(session).filter(this::hasSessionHere);
        if (holder.isPresent() && store.unfinished(holder.get().id()).isEmpty()) {
            lookForBackgroundTurn(holder.get());
        }
        wake();
    }

    private void advance(ConversationId conversation) {
        List<Turn> unfinished = store.unfinished(conversation);
        if (unfinished.isEmpty() && backgroundTurns.adoptIfUnread(conversation, backend.name())) {
            wake();
        }
        unfinished.stream().findFirst().filter(this::isOwn).ifPresent(head -> {
            if (head.state() == Turn.State.QUEUED && backgroundTurns.adoptBefore(head)) {
                wake();
            } else if (head.state() == Turn.State.QUEUED) {
                step(head, state -> submitter.submit(head, state));
            } else if (head.stopRequested()) {
                wake();
            } else {
                steers.send(head);
            }
        });
    }

    private void poll() {
        List<Turn> heads = store.heads().stream().filter(this::isOwn).toList();
        Set<ConversationId> busy = heads.stream().map(Turn::conversation).collect(Collectors.toSet());
        List<RequestPoller.Watched> mayAsk = new ArrayList<>();
        for (Conversation awaiting : backgroundTurns.awaiting()) {
            if (hasSessionHere(awaiting) && !busy.contains(awaiting.id()) && transports.serves(awaiting.kind())) {
                lookForBackgroundTurn(awaiting);
                // A subagent in the background asks while its parent is idle.
                mayAsk.add(new RequestPoller.Watched(awaiting.id(), requireNonNull(awaiting.session()), true));
            }
        }

        List<Turn> running = new ArrayList<>();
        for (Turn head : heads) {
            if (head.state() == Turn.State.QUEUED) {
                wake(head.conversation());
            } else {
                running.add(head);
            }
        }
        List<Turn> atWork = new ArrayList<>();
        if (!running.isEmpty()) {
            Poll poll = pollActiveSessions(running);
            for (Turn turn : running) {
                Session session = requireNonNull(turn.session());
                mayAsk.add(new RequestPoller.Watched(
                        turn.conversation(),
                        session,
                        poll instanceof Poll.Seen seen && seen.active().contains(session.id())));
                if (reconciler.hasWork(turn, poll)) {
                    executor.run(turn.conversation(), () -> reconcile(turn, poll), this::wakeSoon);
                } else {
                    states.remove(turn.id());
                    atWork.add(turn);
                }
            }
        }
        interrupts.owed().stream()
                .filter(turn -> router.ownsInterrupt(backend, turn))
                .forEach(this::sendOwedInterrupt);
        retrySteers(atWork);
        progress.poll(atWork);
        requests.poll(mayAsk);
        Set<TurnId> watched = heads.stream().map(Turn::id).collect(Collectors.toSet());
        states.keySet().removeIf(id -> !watched.contains(id) && isOver(id));
    }

    private boolean isOwn(Turn head) {
        return transports.serves(head.kind()) && router.ownsHead(backend, head, () -> wake(head.conversation()));
    }

    private boolean hasSessionHere(Conversation conversation) {
        Session session = conversation.session();
        return session != null && session.backend().equals(backend.name());
    }

    private void retrySteers(List<Turn> atWork) {
        if (!atWork.isEmpty()) {
            List<ConversationId> steered = steers.withWork();
            atWork.stream().map(Turn::conversation).filter(steered::contains).forEach(this::wake);
        }
    }

    /** Runs under the key of the conversation that could prompt the session next, so it cannot cross that prompt. */
    private void sendOwedInterrupt(Turn turn) {
        ConversationId holder = backgroundTurns
                .holding(requireNonNull(turn.session()).id())
                .map(Conversation::id)
                .orElse(turn.conversation());
        executor.run(holder, () -> interrupts.send(turn), () -> advance(holder));
    }

    private Poll pollActiveSessions(List<Turn> running) {
        Set<String> directories = running.stream()
                .map(turn -> requireNonNull(turn.session()).directory())
                .collect(Collectors.toSet());
        Instant now = scheduler.now();
        try {
            Poll seen = new Poll.Seen(now, backend.agent().activeSessions(directories));
            if (!reachable) {
                LOG.info("The backend {} answers again", backend.name());
            }
            reachable = true;
            return seen;
        } catch (BridgeException e) {
            if (reachable) {
                LOG.warn("The backend {} does not answer polls: {}", backend.name(), e.getMessage());
            }
            reachable = false;
            return new Poll.Missed(e.failure());
        }
    }

    private void reconcile(Turn polled, Poll poll) {
        if (!store.find(polled.id()).equals(Optional.of(polled))) {
            // It was sent or stopped since, so this poll says nothing about it.
            wake();
            return;
        }
        step(polled, state -> reconciler.reconcile(polled, poll, state));
    }

    private void step(Turn turn, Consumer<TurnWatchState> step) {
        try {
            step.accept(states.computeIfAbsent(turn.id(), id -> new TurnWatchState(scheduler)));
        } catch (RuntimeException | VirtualMachineError | LinkageError e) {
            if (BridgeException.isWorthRetrying(e)) {
                // The next poll takes the step again.
                throw e;
            }
            LOG.error("Turn {} failed", turn.id(), e);
            lifecycle.end(turn, new Outcome.Failed(new Failure(Failure.Kind.INTERNAL)));
        }
        if (isOver(turn.id())) {
            states.remove(turn.id());
            backgroundTurns.noteEnd(turn);
            wake(turn.conversation());
            if (store.running(turn.conversation()).isPresent()) {
                // A steer has taken over, and may have its answer already.
                wake();
            }
        } else if (turn.state() == Turn.State.SUBMITTED && isQueued(turn.id())) {
            wake(turn.conversation());
        }
    }

    private void lookForBackgroundTurn(Conversation conversation) {
        Runnable search = () -> {
            if (backgroundTurns.findAndAdopt(conversation)) {
                wake();
            }
        };
        executor.run(conversation.id(), search, () -> advance(conversation.id()));
    }

    /** The pause keeps two slow conversations from waking the poll for each other without end. */
    private void wakeSoon() {
        scheduler.after(Duration.ofMillis(25), this::wake);
    }

    private boolean isOver(TurnId turn) {
        return store.find(turn).map(Turn::isFinished).orElse(true);
    }

    private boolean isQueued(TurnId turn) {
        return store.find(turn)
                .filter(stored -> stored.state() == Turn.State.QUEUED)
                .isPresent();
    }
}
