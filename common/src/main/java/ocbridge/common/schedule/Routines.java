package ocbridge.common.schedule;

import java.time.ZoneId;
import java.util.List;
import ocbridge.common.Core;
import ocbridge.common.action.Actions;
import ocbridge.common.action.Conversations;
import ocbridge.common.action.Right;
import ocbridge.common.actor.Actor;
import ocbridge.common.actor.Roles;
import ocbridge.common.away.AwayRuns;
import ocbridge.common.concurrent.Scheduler;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.conversation.ConversationId;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.failure.Failure;
import ocbridge.common.phrase.Declined;
import ocbridge.common.phrase.Sentence;
import ocbridge.common.storage.Database;

/** What a transport may do with routines. Each call only uses the database, joins the caller's transaction, and may throw {@link Declined}. */
public final class Routines {
    private static final int MAX_IN_ALL = 1000;
    private static final int MAX_IN_CONVERSATION = 20;
    private static final int MAX_TYPED = 8000;

    private final Database database;
    private final RoutineStore store;
    private final Conversations conversations;
    private final RoutineTimer timer;
    private final Scheduler clock;
    private final ZoneId zone;

    /** Wires routines on top of the core. */
    public Routines(Core core, AwayRuns away, Roles roles, Database database, Scheduler scheduler, ZoneId zone) {
        Actions actions = core.actions();
        this.database = database;
        this.zone = zone;
        clock = scheduler;
        store = new RoutineStore(database);
        conversations = actions.conversations();
        RoutineRunner runner = new RoutineRunner(
                database, store, conversations, actions.prompting(), actions.turns(), away, roles, scheduler, zone);
        core.observe(runner);
        timer = new RoutineTimer(store, runner, scheduler);
    }

    /** Call it once the transports are attached. */
    public void start() {
        timer.arm();
    }

    public List<Routine> all() {
        return store.all();
    }

    public List<Routine> of(ConversationId conversation) {
        return store.of(conversation);
    }

    /** @param typed when, and then the prompt */
    public Sentence add(Actor author, Conversation conversation, String typed) {
        Right.SCHEDULE.require(author);
        if (!conversation.kind().isChat()) {
            throw new BridgeException(Failure.Kind.UNSUPPORTED);
        }
        if (typed.length() > MAX_TYPED) {
            throw new Declined(SchedulePhrase.TOO_LONG, MAX_TYPED);
        }
        Schedule schedule = ScheduleParser.parse(typed, clock.now().atZone(zone));
        if (schedule.prompt().matches("(?s)!\\p{L}.*")
                && Routine.ticketIn(schedule.prompt()).isEmpty()) {
            throw new Declined(SchedulePhrase.NO_COMMAND);
        }
        return database.transaction(db -> {
            if (store.count() >= MAX_IN_ALL || store.of(conversation.id()).size() >= MAX_IN_CONVERSATION) {
                throw new Declined(SchedulePhrase.TOO_MANY, MAX_IN_CONVERSATION, MAX_IN_ALL);
            }
            return changed(
                    author,
                    conversation,
                    SchedulePhrase.ADDED.with(describe(store.add(conversation.id(), author, schedule))));
        });
    }

    public Sentence remove(Actor actor, Conversation conversation, int number) {
        Right.SCHEDULE.require(actor);
        return database.transaction(db -> {
            Routine routine = numbered(conversation, number);
            store.delete(routine);
            return changed(actor, conversation, SchedulePhrase.REMOVED.with(number, routine.quoted()));
        });
    }

    /** A routine that repeats goes on from its next time. One that does not runs now, if its time has passed. */
    public Sentence resume(Actor actor, Conversation conversation, int number) {
        Right.SCHEDULE.require(actor);
        return database.transaction(db -> {
            Routine routine = numbered(conversation, number);
            if (routine.paused() && routine.nextAt().isBefore(clock.now())) {
                routine.recurrence()
                        .next(routine.nextAt(), clock.now(), zone)
                        .ifPresent(next -> store.setNext(routine, next));
            }
            store.setFailures(routine, 0);
            store.setPaused(routine, false);
            return changed(actor, conversation, SchedulePhrase.ADDED.with(describe(numbered(conversation, number))));
        });
    }

    /** For a conversation that nobody can read any more. */
    public void pauseAll(ConversationId conversation) {
        store.of(conversation).forEach(routine -> store.setPaused(routine, true));
    }

    public Sentence describe(Routine routine) {
        Sentence state = routine.paused()
                ? SchedulePhrase.IS_PAUSED.with(routine.number())
                : SchedulePhrase.NEXT.with(new Moment(routine.nextAt(), zone));
        return SchedulePhrase.LINE.with(
                routine.number(),
                routine.recurrence().describe(),
                state,
                routine.author().label(),
                routine.quoted());
    }

    private Routine numbered(Conversation conversation, int number) {
        return store.of(conversation.id()).stream()
                .filter(routine -> routine.number() == number)
                .findFirst()
                .orElseThrow(() -> new Declined(SchedulePhrase.NO_SUCH));
    }

    private Sentence changed(Actor actor, Conversation conversation, Sentence news) {
        conversations.informIfAdmin(actor, conversation, news);
        database.afterCommit(timer::arm);
        return news;
    }
}
