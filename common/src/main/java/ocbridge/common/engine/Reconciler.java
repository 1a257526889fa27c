package ocbridge.common.engine;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.Optional;
import ocbridge.common.agent.Agent;
import ocbridge.common.agent.AgentCommands;
import ocbridge.common.agent.Compaction;
import ocbridge.common.agent.Reply;
import ocbridge.common.agent.Session;
import ocbridge.common.concurrent.Scheduler;
import ocbridge.common.conversation.BackgroundJobStore;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.failure.Failure;
import ocbridge.common.storage.Database;
import ocbridge.common.turn.Outcome;
import ocbridge.common.turn.SteerStore;
import ocbridge.common.turn.Turn;
import ocbridge.common.turn.TurnLifecycle;
import ocbridge.common.turn.TurnStore;

/** Takes a {@code SUBMITTED} turn to its outcome, one poll at a time. */
public final class Reconciler {
    private static final int MAX_SUBMISSIONS = 4;

    private final Instant watchingSince;
    private volatile boolean agentWasSeen;

    private final TurnStore store;
    private final TurnLifecycle lifecycle;
    private final BackgroundJobStore backgroundJobs;
    private final Agent agent;
    private final PollTimeouts timeouts;
    private final Scheduler clock;
    private final SteerSettler steers;

    public Reconciler(
            Database database,
            TurnStore store,
            SteerStore steerStore,
            TurnLifecycle lifecycle,
            BackgroundJobStore backgroundJobs,
            Agent agent,
            PollTimeouts timeouts,
            Scheduler clock) {

        this.store = store;
        this.lifecycle = lifecycle;
        this.backgroundJobs = backgroundJobs;
        this.agent = agent;
        this.timeouts = timeouts;
        this.clock = clock;
        watchingSince = clock.now();
        steers = new SteerSettler(database, store, steerStore, lifecycle, agent);
    }

    /** False for a turn that is simply running, as most are at most polls. */
    boolean hasWork(Turn turn, Poll poll) {
        if (poll instanceof Poll.Seen) {
            agentWasSeen = true;
        }
        return !(poll instanceof Poll.Seen seen
                        && seen.active().contains(requireNonNull(turn.session()).id()))
                || turn.stopRequested()
                || isNewlyOverdue(turn);
    }

    private boolean isNewlyOverdue(Turn turn) {
        return !turn.overdue() && clock.hasPassed(timeouts.untilOverdue(), turn.startedAt());
    }

    /** @param poll taken after the turn reached the state that it is in */
    void reconcile(Turn turn, Poll poll, TurnWatchState state) {
        try {
            if (poll instanceof Poll.Seen seen) {
                Session session = requireNonNull(turn.session());
                if (seen.active().contains(session.id())) {
                    whileActive(turn, session, state);
                } else {
                    whileInactive(turn, session, seen, state);
                }
                state.reachable();
            } else if (poll instanceof Poll.Missed missed) {
                whileUnreachable(turn, missed.failure(), state);
            }
        } catch (BridgeException e) {
            if (e.is(Failure.Kind.STORAGE)) {
                throw e;
            } else if (e.is(Failure.Kind.SESSION_GONE) || e.is(Failure.Kind.FOLDER_GONE)) {
                lifecycle.end(turn, turn.stopRequested() ? new Outcome.Stopped() : new Outcome.Failed(e.failure()));
            } else {
                whileUnreachable(turn, e.failure(), state);
            }
        }
    }

    private void whileActive(Turn turn, Session session, TurnWatchState state) {
        state.present();
        if (turn.stopRequested()) {
            agent.interrupt(session);
        } else if (isNewlyOverdue(turn)) {
            lifecycle.markOverdue(turn);
        }
    }

    private void whileInactive(Turn turn, Session session, Poll.Seen poll, TurnWatchState state) {
        Reply reply = read(turn, session);
        if (reply.verdict() == Reply.Stage.DELEGATED) {
            if (turn.stopRequested()) {
                agent.require(AgentCommands.class).interruptDelegates(session, store.mark(turn));
            }
            whileActive(turn, session, state);
            return;
        }
        Optional<Outcome> outcome = outcomeShown(turn, reply);
        if (outcome.isPresent()) {
            end(turn, outcome.get(), reply);
            return;
        }
        boolean unseen = reply.verdict() == Reply.Stage.UNSEEN;
        if (!unseen && !turn.confirmed()) {
            store.confirm(turn);
        }
        // One absence proves nothing about an open turn: on v1 it may have begun between the poll and the read.
        int required = Math.max(timeouts.absentRequired(), reply.verdict() == Reply.Stage.OPEN ? 2 : 1);
        if (state.absent(reply.verdict(), poll.at(), timeouts.poll()) < required) {
            return;
        }
        boolean repeatable = turn.task().hasMessageId();
        if (unseen && repeatable && !turn.confirmed() && !turn.stopRequested()) {
            if (store.submissions(turn) < MAX_SUBMISSIONS) {
                store.requeue(turn);
            } else {
                lifecycle.end(
                        turn,
                        new Outcome.Failed(new Failure(Failure.Kind.UPSTREAM_REFUSED, "it does not take the prompt")));
            }
            return;
        }
        boolean mayYetStart = reply.verdict() == Reply.Stage.STARTING || (unseen && (turn.confirmed() || !repeatable));
        if (mayYetStart
                && !state.absentFor(turn.stopRequested() ? PollTimeouts.TO_START_WHEN_STOPPED : agent.startDelay())) {
            return;
        }
        // Never run again: it may have had effects. The interrupt keeps a prompt in v2's inbox from running later.
        agent.interrupt(session);
        if (mayYetStart && turn.stopRequested()) {
            // On v1 an interrupt misses a prompt that has yet to begin.
            end(turn, new Outcome.Failed(new Failure(Failure.Kind.STOP_UNCONFIRMED)), reply);
            return;
        }
        // Some commands only change a setting, and leave no message.
        boolean leftNoMessage = unseen && turn.confirmed() && turn.task() == Turn.Task.COMMAND;
        end(
                turn,
                failedOrStopped(
                        turn, new Failure(leftNoMessage ? Failure.Kind.EMPTY_REPLY : Failure.Kind.CUT_OFF), reply),
                reply);
    }

    Reply read(Turn turn, Session session) {
        Reply unseen = Reply.none(Reply.Stage.UNSEEN, turn.message());
        return switch (turn.task()) {
            case PROMPT, UNPROMPTED -> steers.read(turn, session);
            case COMMAND ->
                agent.require(AgentCommands.class)
                        .readRun(session, store.mark(turn))
                        .orElse(unseen);
            case COMPACT ->
                agent.require(Compaction.class)
                        .readCompaction(session, store.mark(turn))
                        .orElse(unseen);
        };
    }

    private static Optional<Outcome> outcomeShown(Turn turn, Reply reply) {
        if (reply.verdict() instanceof Reply.Failed failed) {
            return Optional.of(failedOrStopped(turn, failed.failure(), reply));
        }
        if (reply.verdict() == Reply.Stage.INTERRUPTED) {
            return Optional.of(new Outcome.Stopped());
        }
        if (reply.verdict() != Reply.Stage.ANSWERED) {
            return Optional.empty();
        }
        // An answer that beat the stop is still delivered.
        return Optional.of(
                reply.text().isBlank() && turn.task() != Turn.Task.COMPACT
                        ? failedOrStopped(turn, new Failure(Failure.Kind.EMPTY_REPLY), reply)
                        : new Outcome.Done(reply.text()));
    }

    private static Outcome failedOrStopped(Turn turn, Failure failure, Reply reply) {
        return turn.stopRequested() ? new Outcome.Stopped() : new Outcome.Failed(failure, reply.text());
    }

    private void end(Turn turn, Outcome outcome, Reply reply) {
        steers.settle(turn, outcome, () -> {
            lifecycle.end(turn, outcome, reply.usage());
            backgroundJobs.record(requireNonNull(turn.session()).id(), reply, turn.task() != Turn.Task.PROMPT);
        });
    }

    private void whileUnreachable(Turn turn, Failure outage, TurnWatchState state) {
        if (state.unreachableFor(
                timeouts.inMidTurn(agentWasReachable(turn) && outage.kind() == Failure.Kind.UPSTREAM_DOWN))) {
            lifecycle.end(turn, new Outcome.Failed(new Failure(Failure.Kind.CUT_OFF, outage.detail())));
        }
    }

    private boolean agentWasReachable(Turn turn) {
        return agentWasSeen || !turn.startedAt().isBefore(watchingSince);
    }
}
