package ocbridge.common.schedule;

import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import ocbridge.common.action.Conversations;
import ocbridge.common.action.Prompting;
import ocbridge.common.action.TurnQueries;
import ocbridge.common.actor.Actor;
import ocbridge.common.actor.Roles;
import ocbridge.common.agent.Usage;
import ocbridge.common.away.AwayPlanner;
import ocbridge.common.away.AwayRuns;
import ocbridge.common.concurrent.Scheduler;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.failure.Failure;
import ocbridge.common.phrase.Declined;
import ocbridge.common.phrase.Language;
import ocbridge.common.phrase.Phrase;
import ocbridge.common.phrase.Sentence;
import ocbridge.common.storage.Database;
import ocbridge.common.turn.Outcome;
import ocbridge.common.turn.Turn;
import ocbridge.common.turn.TurnListener;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Starts a due routine in the same commit that moves its time on, so that each occurrence runs once. It counts the runs that fail. */
record RoutineRunner(
        Database database,
        RoutineStore store,
        Conversations conversations,
        Prompting prompting,
        TurnQueries turns,
        AwayRuns away,
        Roles roles,
        Scheduler clock,
        ZoneId zone)
        implements TurnListener {
    private static final Logger LOG = LoggerFactory.getLogger(RoutineRunner.class);
    private static final String SOURCE = "routine ";
    private static final Duration LATE_AFTER = Duration.ofMinutes(2);
    private static final int MAX_FAILURES = 5;

    void runIfDue(long id) {
        store.find(id)
                .filter(routine -> !routine.paused() && !routine.nextAt().isAfter(clock.now()))
                .ifPresent(routine -> {
                    try {
                        run(routine, conversations.get(routine.conversation()));
                    } catch (Declined e) {
                        fail(routine, e.reason());
                    } catch (BridgeException e) {
                        if (e.is(Failure.Kind.STORAGE)) {
                            throw e;
                        }
                        fail(
                                routine,
                                Phrase.of(e.failure().kind()).with(e.failure().detail()));
                    }
                });
    }

    private void run(Routine routine, Conversation conversation) {
        if (isStillRunning(routine)) {
            occur(routine, () -> tell(routine, SchedulePhrase.SKIPPED.with(routine.number())));
            return;
        }
        Actor author = roles.present(routine.author())
                .orElseThrow(() -> new Declined(
                        SchedulePhrase.AUTHOR_GONE, routine.author().label()));
        if (!prompting.canReport(conversation)) {
            throw new Declined(SchedulePhrase.CANNOT_REPORT);
        }
        String source = SOURCE + routine.id() + " " + routine.nextAt().toEpochMilli();
        Sentence announcement = clock.hasPassed(LATE_AFTER, routine.nextAt())
                ? SchedulePhrase.RUNS_LATE.with(routine.number(), new Moment(routine.nextAt(), zone), routine.quoted())
                : SchedulePhrase.RUNS.with(routine.number(), routine.quoted());
        Optional<AwayPlanner.Plan> plan =
                Routine.ticketIn(routine.prompt()).map(ticket -> away.planner().plan(author, conversation, "", ticket));

        occur(routine, () -> {
            if (plan.isPresent()) {
                away.begin(author, plan.get(), source, conversation.id());
                tell(routine, announcement);
            } else {
                prompting
                        .announce(author, conversation, source, routine.prompt(), announcement)
                        .orElseThrow();
            }
            store.setLastSource(routine, source);
        });
    }

    private boolean isStillRunning(Routine routine) {
        String source = routine.lastSource();
        return source != null
                && (turns.find(routine.conversation(), source)
                                .filter(turn -> !turn.isFinished())
                                .isPresent()
                        || conversations
                                .find(Conversation.Kind.AWAY, source)
                                .filter(run -> !turns.unfinished(run.id()).isEmpty())
                                .isPresent());
    }

    /** Does nothing if the routine was removed, paused or run since it was read. */
    private void occur(Routine routine, Runnable effect) {
        ifUnchanged(routine, () -> {
            effect.run();
            routine.recurrence()
                    .next(routine.nextAt(), clock.now(), zone)
                    .ifPresentOrElse(next -> store.setNext(routine, next), () -> store.delete(routine));
        });
    }

    private void ifUnchanged(Routine routine, Runnable effect) {
        database.atomically(() -> store.find(routine.id())
                .filter(stored -> !stored.paused() && stored.nextAt().equals(routine.nextAt()))
                .ifPresent(stored -> effect.run()));
    }

    /** One that does not repeat is paused at once, so that its prompt is not lost. */
    private void fail(Routine routine, Sentence cause) {
        LOG.warn(
                "Routine {} of conversation {} did not start: {}",
                routine.number(),
                routine.conversation(),
                cause.in(Language.EN));
        Sentence notice = SchedulePhrase.NOT_STARTED.with(routine.number(), cause);
        if (routine.recurrence() instanceof Recurrence.Once) {
            ifUnchanged(routine, () -> {
                store.setPaused(routine, true);
                tell(routine, notice, SchedulePhrase.KEPT.with(routine.number()));
            });
        } else {
            occur(routine, () -> {
                tell(routine, notice);
                countFailure(routine);
            });
        }
    }

    @Override
    public void ended(Conversation conversation, Turn turn, Outcome outcome, Usage usage) {
        // An away run may take several turns, and has its first one's source as its address.
        String source = conversation.kind() == Conversation.Kind.AWAY ? conversation.address() : turn.source();
        if (!source.startsWith(SOURCE)) {
            return;
        }
        store.thatRan(source).ifPresent(routine -> {
            if (outcome instanceof Outcome.Done) {
                store.setFailures(routine, 0);
            } else if (outcome instanceof Outcome.Failed failed && !goesOn(conversation, failed)) {
                countFailure(routine);
            }
        });
    }

    /** An away run goes on after a refusal. */
    private static boolean goesOn(Conversation conversation, Outcome.Failed failed) {
        return conversation.kind() == Conversation.Kind.AWAY && failed.failure().kind() == Failure.Kind.TOOL_DENIED;
    }

    private void countFailure(Routine routine) {
        store.setFailures(routine, routine.failures() + 1);
        if (routine.failures() + 1 >= MAX_FAILURES) {
            store.setPaused(routine, true);
            tell(routine, SchedulePhrase.PAUSED.with(routine.number(), MAX_FAILURES));
        }
    }

    private void tell(Routine routine, Sentence... news) {
        conversations.inform(conversations.get(routine.conversation()), List.of(news));
    }
}
