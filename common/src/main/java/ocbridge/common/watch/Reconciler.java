package ocbridge.common.watch;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.Optional;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.failure.Failure;
import ocbridge.common.opencode.OpenCode;
import ocbridge.common.opencode.Reply;
import ocbridge.common.opencode.Session;
import ocbridge.common.schedule.Scheduler;
import ocbridge.common.storage.Database;
import ocbridge.common.turn.Outcome;
import ocbridge.common.turn.Turn;
import ocbridge.common.turn.TurnStore;

/** Takes a {@code SUBMITTED} turn to its outcome, one poll at a time. */
final class Reconciler {
    private static final int MAX_SUBMISSIONS = 4;

    private final Database database;
    private final TurnStore store;
    private final OpenCode openCode;
    private final Patience patience;
    private final Scheduler clock;
    private final FollowUps followUps;
    private final Instant watchingSince;
    private volatile boolean openCodeWasSeen;

    Reconciler(Parts parts, FollowUps followUps) {
        database = parts.database();
        store = parts.store();
        openCode = parts.openCode();
        patience = parts.patience();
        clock = parts.scheduler();
        this.followUps = followUps;
        watchingSince = clock.now();
    }

    /** False for a turn that is simply running, as most are at most polls. */
    boolean hasWork(Turn turn, Poll poll) {
        if (poll instanceof Poll.Seen) {
            openCodeWasSeen = true;
        }
        return !(poll instanceof Poll.Seen seen
                        && seen.active().contains(requireNonNull(turn.session()).id()))
                || turn.stopRequested()
                || isNewlyOverdue(turn);
    }

    private boolean isNewlyOverdue(Turn turn) {
        return !turn.overdue() && clock.hasPassed(patience.untilOverdue(), turn.startedAt());
    }

    /** @param poll taken after the turn reached the state that it is in */
    void reconcile(Turn turn, Poll poll, Vigil vigil) {
        try {
            if (poll instanceof Poll.Seen seen) {
                Session session = requireNonNull(turn.session());
                if (seen.active().contains(session.id())) {
                    whileActive(turn, session, vigil);
                } else {
                    whileInactive(turn, session, seen, vigil);
                }
                vigil.reachable();
            } else if (poll instanceof Poll.Missed missed) {
                whileUnreachable(turn, missed.failure(), vigil);
            }
        } catch (BridgeException e) {
            if (e.is(Failure.Kind.STORAGE)) {
                throw e;
            } else if (e.is(Failure.Kind.SESSION_GONE) || e.is(Failure.Kind.FOLDER_GONE)) {
                store.end(turn, turn.stopRequested() ? new Outcome.Stopped() : new Outcome.Failed(e.failure()));
            } else {
                whileUnreachable(turn, e.failure(), vigil);
            }
        }
    }

    private void whileActive(Turn turn, Session session, Vigil vigil) {
        vigil.present();
        if (turn.stopRequested()) {
            openCode.interrupt(session);
        } else if (isNewlyOverdue(turn)) {
            store.markOverdue(turn);
        }
    }

    private void whileInactive(Turn turn, Session session, Poll.Seen poll, Vigil vigil) {
        Reply reply = read(turn, session);
        if (reply.verdict() == Reply.Stage.DELEGATED) {
            if (turn.stopRequested()) {
                openCode.workbench().interruptDelegates(session, store.mark(turn));
            }
            whileActive(turn, session, vigil);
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
        int required = Math.max(patience.absentRequired(), reply.verdict() == Reply.Stage.OPEN ? 2 : 1);
        if (vigil.absent(reply.verdict(), poll.at(), patience.poll()) < required) {
            return;
        }
        boolean repeatable = turn.task().hasMessageId();
        if (unseen && repeatable && !turn.confirmed() && !turn.stopRequested()) {
            if (store.submissions(turn) < MAX_SUBMISSIONS) {
                store.requeue(turn);
            } else {
                store.end(
                        turn,
                        new Outcome.Failed(new Failure(Failure.Kind.UPSTREAM_REFUSED, "it does not take the prompt")));
            }
            return;
        }
        boolean mayYetStart = reply.verdict() == Reply.Stage.STARTING || (unseen && (turn.confirmed() || !repeatable));
        if (mayYetStart
                && !vigil.absentFor(turn.stopRequested() ? Patience.TO_START_WHEN_STOPPED : Patience.TO_START)) {
            return;
        }
        // Never run again: it may have had effects. The interrupt keeps a parked prompt from running later.
        openCode.interrupt(session);
        if (mayYetStart && turn.stopRequested()) {
            // On v1 an interrupt misses a prompt that has yet to begin.
            end(turn, new Outcome.Failed(new Failure(Failure.Kind.STOP_UNCONFIRMED)), reply);
            return;
        }
        // Some commands only change a setting, and leave no message.
        boolean saidNothing = unseen && turn.confirmed() && turn.task() == Turn.Task.COMMAND;
        end(
                turn,
                failedOrStopped(
                        turn, new Failure(saidNothing ? Failure.Kind.EMPTY_REPLY : Failure.Kind.CUT_OFF), reply),
                reply);
    }

    private Reply read(Turn turn, Session session) {
        Reply unseen = Reply.none(Reply.Stage.UNSEEN, turn.message());
        return switch (turn.task()) {
            case PROMPT, UNPROMPTED -> openCode.read(session, turn.message());
            case COMMAND ->
                openCode.workbench().readRun(session, store.mark(turn)).orElse(unseen);
            case COMPACT ->
                openCode.workbench().readCompaction(session, store.mark(turn)).orElse(unseen);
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
        database.atomically(() -> {
            store.end(turn, outcome, reply.usage());
            followUps.expect(turn, reply);
        });
    }

    private void whileUnreachable(Turn turn, Failure outage, Vigil vigil) {
        if (vigil.unreachableFor(patience.inMidTurn(wasUp(turn) && outage.kind() == Failure.Kind.UPSTREAM_DOWN))) {
            store.end(turn, new Outcome.Failed(new Failure(Failure.Kind.CUT_OFF, outage.detail())));
        }
    }

    private boolean wasUp(Turn turn) {
        return openCodeWasSeen || !turn.startedAt().isBefore(watchingSince);
    }
}
