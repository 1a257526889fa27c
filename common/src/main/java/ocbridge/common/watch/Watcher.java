package ocbridge.common.watch;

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
import ocbridge.common.conversation.Conversation;
import ocbridge.common.conversation.ConversationId;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.failure.Failure;
import ocbridge.common.opencode.OpenCodeEvent;
import ocbridge.common.opencode.Session;
import ocbridge.common.opencode.SessionId;
import ocbridge.common.request.RequestDesk;
import ocbridge.common.schedule.Lanes;
import ocbridge.common.turn.Outcome;
import ocbridge.common.turn.Turn;
import ocbridge.common.turn.TurnId;
import ocbridge.common.turn.TurnStore;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Polls OpenCode once for all unfinished turns, and not at all when there are none. Each conversation's steps run in its
 * own lane, so its turns have one writer and a slow call holds up no other conversation.
 */
public final class Watcher {
    private static final Logger LOG = LoggerFactory.getLogger(Watcher.class);

    private final Parts parts;
    private final TurnStore store;
    private final Submitter submitter;
    private final FollowUps followUps;
    private final Reconciler reconciler;
    private final Glances glances;
    private final RequestDesk desk;
    private final Deadlines deadlines;
    private final Lanes<ConversationId> lanes;
    private final Lanes<Watcher> polls;
    private final Map<TurnId, Vigil> vigils = new ConcurrentHashMap<>();
    private boolean reachable = true;

    public Watcher(Parts parts, RequestDesk desk) {
        this.desk = desk;
        this.parts = parts;
        store = parts.store();
        submitter = new Submitter(parts);
        followUps = new FollowUps(parts);
        reconciler = new Reconciler(parts, followUps);
        glances = new Glances(parts);
        parts.surfaces().observe(glances);
        deadlines = new Deadlines(parts, this::wake);
        lanes = new Lanes<>(parts.scheduler());
        polls = new Lanes<>(parts.scheduler());
    }

    public void start() {
        desk.start(parts.database(), this::wake);
        List<Turn> heads = store.heads();
        if (!heads.isEmpty()) {
            LOG.info("Going on with the unfinished turns of {} conversations", heads.size());
        }
        heads.forEach(deadlines::watch);
        wake();
        parts.scheduler().every(parts.patience().poll(), this::wake);
    }

    /** Polls now rather than at the next beat. */
    public void wake() {
        polls.run(this, this::poll);
    }

    /** Acts on what a transport has just stored, without waiting for a poll that may be slow. */
    public void wake(Turn turn) {
        deadlines.watch(turn);
        wake(turn.conversation());
    }

    private void wake(ConversationId conversation) {
        lanes.run(conversation, () -> advance(conversation));
    }

    public void onEvent(OpenCodeEvent event) {
        if (event instanceof OpenCodeEvent.Connected) {
            wake();
        } else if (event instanceof OpenCodeEvent.Changed changed) {
            parts.scheduler().execute(() -> changed(changed.session()));
        } else if (event instanceof OpenCodeEvent.Stirred stirred) {
            glances.stirred(stirred.session());
        } else if (event instanceof OpenCodeEvent.Wrote wrote) {
            glances.wrote(wrote);
        }
    }

    public String streamedText(SessionId session) {
        return glances.streamedText(session);
    }

    private void changed(SessionId session) {
        Optional<Conversation> holder = parts.conversations().holding(session);
        if (holder.isPresent() && store.unfinished(holder.get().id()).isEmpty()) {
            lookForFollowUp(holder.get());
        }
        wake();
    }

    private void advance(ConversationId conversation) {
        store.unfinished(conversation).stream()
                .findFirst()
                .filter(head -> parts.surfaces().serves(head.kind()))
                .ifPresent(head -> {
                    if (head.state() == Turn.State.QUEUED) {
                        step(head, vigil -> submitter.submit(head, vigil));
                    } else if (head.stopRequested()) {
                        wake();
                    }
                });
    }

    private void poll() {
        List<Turn> heads = store.heads().stream()
                .filter(turn -> parts.surfaces().serves(turn.kind()))
                .toList();
        Set<ConversationId> busy = heads.stream().map(Turn::conversation).collect(Collectors.toSet());
        List<RequestDesk.Watched> mayAsk = new ArrayList<>();
        for (Conversation awaiting : followUps.awaiting()) {
            if (!busy.contains(awaiting.id()) && parts.surfaces().serves(awaiting.kind())) {
                lookForFollowUp(awaiting);
                // A subagent in the background asks while its parent is idle.
                mayAsk.add(new RequestDesk.Watched(awaiting.id(), requireNonNull(awaiting.session()), true));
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
            Poll poll = look(running);
            for (Turn turn : running) {
                Session session = requireNonNull(turn.session());
                mayAsk.add(new RequestDesk.Watched(
                        turn.conversation(),
                        session,
                        poll instanceof Poll.Seen seen && seen.active().contains(session.id())));
                if (reconciler.hasWork(turn, poll)) {
                    lanes.run(turn.conversation(), () -> reconcile(turn, poll), this::wakeSoon);
                } else {
                    vigils.remove(turn.id());
                    atWork.add(turn);
                }
            }
        }
        glances.poll(atWork);
        desk.poll(mayAsk);
        Set<TurnId> watched = heads.stream().map(Turn::id).collect(Collectors.toSet());
        vigils.keySet().removeIf(id -> !watched.contains(id) && isOver(id));
    }

    private Poll look(List<Turn> running) {
        Set<String> directories = running.stream()
                .map(turn -> requireNonNull(turn.session()).directory())
                .collect(Collectors.toSet());
        Instant now = parts.scheduler().now();
        try {
            Poll seen = new Poll.Seen(now, parts.openCode().activeSessions(directories));
            if (!reachable) {
                LOG.info("OpenCode answers again");
            }
            reachable = true;
            return seen;
        } catch (BridgeException e) {
            if (reachable) {
                LOG.warn("OpenCode does not answer polls: {}", e.getMessage());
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
        step(polled, vigil -> reconciler.reconcile(polled, poll, vigil));
    }

    private void step(Turn turn, Consumer<Vigil> step) {
        try {
            step.accept(vigils.computeIfAbsent(turn.id(), id -> new Vigil(parts.scheduler())));
        } catch (RuntimeException | VirtualMachineError | LinkageError e) {
            if (BridgeException.isWorthRetrying(e)) {
                // The next poll takes the step again.
                throw e;
            }
            LOG.error("Turn {} failed", turn.id(), e);
            store.end(turn, new Outcome.Failed(new Failure(Failure.Kind.INTERNAL)));
        }
        if (isOver(turn.id())) {
            vigils.remove(turn.id());
            wake(turn.conversation());
        } else if (turn.state() == Turn.State.SUBMITTED && isQueued(turn.id())) {
            wake(turn.conversation());
        }
    }

    private void lookForFollowUp(Conversation conversation) {
        Runnable look = () -> {
            if (followUps.look(conversation)) {
                wake();
            }
        };
        lanes.run(conversation.id(), look, () -> advance(conversation.id()));
    }

    /** The pause keeps two slow lanes from waking the poll for each other without end. */
    private void wakeSoon() {
        parts.scheduler().after(Duration.ofMillis(25), this::wake);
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
