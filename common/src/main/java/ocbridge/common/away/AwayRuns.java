package ocbridge.common.away;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import ocbridge.common.Core;
import ocbridge.common.action.Actions;
import ocbridge.common.action.Branching;
import ocbridge.common.action.Conversations;
import ocbridge.common.action.Prompting;
import ocbridge.common.action.Right;
import ocbridge.common.actor.Actor;
import ocbridge.common.away.policy.AwayPolicy;
import ocbridge.common.concurrent.KeyedExecutor;
import ocbridge.common.concurrent.Scheduler;
import ocbridge.common.conversation.Choices;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.conversation.ConversationId;
import ocbridge.common.phrase.Declined;
import ocbridge.common.phrase.Phrase;
import ocbridge.common.settings.SetupException;
import ocbridge.common.storage.Database;
import ocbridge.common.text.Texts;
import ocbridge.common.turn.WhenBusy;
import org.jspecify.annotations.Nullable;

/** What a transport may do with unattended runs. */
public final class AwayRuns {

    /** What the machine provides. */
    public interface Host {
        /** @throws SetupException if the file is bad, or the agent could change it from that folder */
        AwayPolicy policyFor(Path folder);

        /** Called each time the runs are checked, to keep the machine awake for them and to tidy up after them. */
        void keepAwake(boolean anyRunning);
    }

    private final Database database;
    private final Conversations conversations;
    private final Prompting prompting;
    private final Branching branching;
    private final AwayPlanner planner;
    private final Scheduler scheduler;
    private final AwaySettings limits;
    private final Host host;
    private final AwayStore runs;
    private final AwayRunMonitor monitor;
    private final AwayTransport transport;
    private final KeyedExecutor<AwayRuns> executor;
    private final KeyedExecutor<ConversationId> checks;
    private final List<AwayListener> listeners = new CopyOnWriteArrayList<>();

    /** Wires away mode on top of the core, as a transport whose user is a policy. */
    public AwayRuns(Core core, Database database, Scheduler scheduler, AwaySettings limits, Host host) {
        Actions actions = core.actions();
        this.database = database;
        this.scheduler = scheduler;
        this.limits = limits;
        this.host = host;
        conversations = actions.conversations();
        prompting = actions.prompting();
        branching = actions.branching();
        runs = new AwayStore(database, scheduler);
        planner = new AwayPlanner(runs, actions.projects(), actions.routing(), branching, host, limits.language());
        monitor = new AwayRunMonitor(
                database,
                runs,
                conversations,
                actions.turns(),
                actions.stopping(),
                limits,
                scheduler,
                new AwayDelivery(
                        database, runs, conversations, branching, actions.reviewing(), actions.resuming(), listeners));
        executor = new KeyedExecutor<>(scheduler);
        checks = new KeyedExecutor<>(scheduler);
        transport = new AwayTransport(
                runs, conversations, listeners, prompting, limits.language(), () -> database.afterCommit(this::wake));
        core.attach(Conversation.Kind.AWAY, transport);
        core.listen(new PolicyApprover(runs, actions.deciding(), limits.language()));
    }

    public void listen(AwayListener listener) {
        listeners.add(listener);
    }

    /** Call it once the listeners are in place, or a report could go to nobody. */
    public void start(Duration period) {
        scheduler.every(period, this::wake);
        wake();
    }

    public AwaySettings limits() {
        return limits;
    }

    /** The tool call in progress, or an empty string. */
    public String activity(ConversationId run) {
        return transport.activity(run);
    }

    public Optional<AwayRun> find(ConversationId id) {
        return runs.find(id);
    }

    public List<AwayRun> runningFor(ConversationId origin) {
        return runs.runningFor(origin);
    }

    public AwayPlanner planner() {
        return planner;
    }

    /** @throws Declined if another run is at work there */
    public void requireFree(Path folder) {
        if (runs.running().stream().anyMatch(run -> run.folder().equals(folder))) {
            throw new Declined(Phrase.AWAY_FOLDER_TAKEN, folder);
        }
    }

    /** Only writes to the database. The same source again gives the same run. */
    public ConversationId begin(Actor actor, AwayPlanner.Plan plan, String source, @Nullable ConversationId origin) {
        return database.transaction(db -> conversations
                .find(Conversation.Kind.AWAY, source)
                .map(Conversation::id)
                .orElseGet(() -> {
                    requireFree(plan.folder());
                    // Not the chosen agent: the policy is written for the default one.
                    Choices choices = new Choices(
                            plan.choices().model(),
                            null,
                            plan.choices().project(),
                            plan.choices().backend());
                    Conversation run = conversations.create(
                            Conversation.Kind.AWAY, source, Texts.oneLine(plan.ticket(), 80), choices);
                    Optional.ofNullable(plan.move()).ifPresent(move -> branching.put(run.id(), move));
                    runs.add(run.id(), origin, plan);
                    prompting
                            .prompt(Actor.awayRunOf(actor), run, source, plan.prompt(), List.of(), WhenBusy.REJECT)
                            .orElseThrow();
                    db.afterCommit(this::wake);
                    return run.id();
                }));
    }

    /** Stops the runs started from that conversation, and returns whether there were any. Their reports follow. */
    public boolean stopThoseOf(Actor actor, ConversationId origin) {
        List<AwayRun> going = runs.runningFor(origin);
        if (!going.isEmpty()) {
            Right.STOP_OTHERS.require(actor);
        }
        going.forEach(run -> monitor.end(run, AwayRun.Ending.STOPPED));
        return !going.isEmpty();
    }

    /** Whether a stop has ended one of that conversation's runs since that time. */
    public boolean anyStoppedSince(ConversationId origin, Instant since) {
        return runs.anyStoppedSince(origin, since);
    }

    /** Each run is checked by itself, so that one on a frozen backend delays no other's limits. */
    private void wake() {
        executor.run(this, () -> {
            List<AwayRun> running = runs.running();
            running.forEach(run -> checks.run(run.id(), () -> check(run.id())));
            host.keepAwake(!running.isEmpty());
        });
    }

    private void check(ConversationId id) {
        runs.running().stream().filter(run -> run.id().equals(id)).forEach(monitor::check);
        if (runs.running().isEmpty()) {
            wake();
        }
    }
}
