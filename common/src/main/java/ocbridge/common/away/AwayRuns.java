package ocbridge.common.away;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import ocbridge.common.Core;
import ocbridge.common.action.Actions;
import ocbridge.common.action.Conversations;
import ocbridge.common.action.Projects;
import ocbridge.common.action.Prompting;
import ocbridge.common.action.Routing;
import ocbridge.common.actor.Actor;
import ocbridge.common.away.policy.AwayPolicy;
import ocbridge.common.concurrent.KeyedExecutor;
import ocbridge.common.concurrent.Scheduler;
import ocbridge.common.conversation.Choices;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.conversation.ConversationId;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.failure.Failure;
import ocbridge.common.phrase.Phrase;
import ocbridge.common.settings.SetupException;
import ocbridge.common.storage.Database;
import ocbridge.common.text.Texts;
import ocbridge.common.turn.WhenBusy;
import org.jspecify.annotations.Nullable;

/** What a transport may do with unattended runs. */
public final class AwayRuns {
    private static final Pattern RESUME = Pattern.compile("(?is)resume\\h*(?:[:\\n](.*))?");

    /** What the machine provides. */
    public interface Host {
        /** @throws SetupException if the file is bad, or the agent could change it from that folder */
        AwayPolicy policyFor(Path folder);

        /** Called each time the runs are checked, to keep the machine awake for them and to tidy up after them. */
        void keepAwake(boolean anyRunning);
    }

    /** A run that has passed its checks, and is not stored yet. */
    public record Plan(
            Path folder,
            Choices choices,
            String ticket,
            boolean resumed,
            String prompt,
            AwayPolicy policy,
            String oldHandoff) {}

    private final Database database;
    private final Conversations conversations;
    private final Prompting prompting;
    private final Projects projects;
    private final Routing routing;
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
        projects = actions.projects();
        routing = actions.routing();
        runs = new AwayStore(database, scheduler);
        monitor = new AwayRunMonitor(
                database, runs, conversations, actions.turns(), actions.stopping(), limits, scheduler, listeners);
        executor = new KeyedExecutor<>(scheduler);
        checks = new KeyedExecutor<>(scheduler);
        transport = new AwayTransport(runs, prompting, limits.language(), () -> database.afterCommit(this::wake));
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

    /**
     * Checks all that a run needs, and starts nothing. Calls the agent.
     *
     * @param typed a ticket; or "resume", alone or with a colon and a note
     * @throws CannotStart with the cause
     */
    public Plan plan(Choices chosen, String typed) {
        String text = typed.strip();
        if (text.isEmpty() || text.length() > AwaySettings.MAX_TICKET) {
            throw new CannotStart(Phrase.AWAY_BAD_TICKET, AwaySettings.MAX_TICKET);
        }
        Choices choices = place(chosen);
        Path folder = Path.of(projects.folderFor(choices));
        // In a subfolder, the agent's paths start at the repository's root. Outside git, it cannot list changes.
        if (!Files.exists(folder.resolve(".git"))) {
            throw new CannotStart(Phrase.AWAY_NOT_A_REPOSITORY, folder);
        }
        AwayPolicy policy = policyFor(folder);
        WorkFiles files = new WorkFiles(folder);
        Matcher resume = RESUME.matcher(text);
        if (!resume.matches()) {
            return new Plan(
                    folder,
                    choices,
                    text,
                    false,
                    AwayPrompts.start(policy, limits.language(), text),
                    policy,
                    files.handoffStamp());
        }
        String handoff =
                files.read(WorkFiles.HANDOFF).orElseThrow(() -> new CannotStart(Phrase.AWAY_NO_HANDOFF, folder));
        String ticket = runs.latestIn(folder).map(AwayRun::ticket).orElse(Phrase.HANDOFF_TICKET.in(limits.language()));
        return new Plan(
                folder,
                choices,
                ticket,
                true,
                AwayPrompts.resume(
                        policy,
                        limits.language(),
                        requireNonNullElse(resume.group(1), "").strip(),
                        ticket,
                        handoff),
                policy,
                files.handoffStamp());
    }

    /** @throws CannotStart if another run is at work there */
    public void requireFree(Path folder) {
        if (runs.running().stream().anyMatch(run -> run.folder().equals(folder))) {
            throw new CannotStart(Phrase.AWAY_FOLDER_TAKEN, folder);
        }
    }

    /** Only writes to the database. The same source again gives the same run. */
    public ConversationId begin(Actor actor, Plan plan, String source, @Nullable ConversationId origin) {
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
                    runs.add(run.id(), origin, plan);
                    prompting
                            .prompt(Actor.awayRunOf(actor), run, source, plan.prompt(), List.of(), WhenBusy.REJECT)
                            .orElseThrow();
                    db.afterCommit(this::wake);
                    return run.id();
                }));
    }

    /** Stops the runs started from that conversation, and returns whether there were any. Their reports follow. */
    public boolean stopThoseOf(ConversationId origin) {
        List<AwayRun> going = runs.runningFor(origin);
        going.forEach(run -> monitor.end(run, AwayRun.Ending.STOPPED));
        return !going.isEmpty();
    }

    /** Whether a stop has ended one of that conversation's runs since that time. */
    public boolean anyStoppedSince(ConversationId origin, Instant since) {
        return runs.anyStoppedSince(origin, since);
    }

    private Choices place(Choices choices) {
        try {
            return routing.placeUnattended(choices);
        } catch (BridgeException e) {
            if (e.is(Failure.Kind.POLICY_UNENFORCEABLE)) {
                throw new CannotStart(Phrase.AWAY_BACKEND_UNFIT, e.failure().detail());
            }
            throw e;
        }
    }

    private AwayPolicy policyFor(Path folder) {
        try {
            return host.policyFor(folder);
        } catch (SetupException e) {
            throw new CannotStart(Phrase.AWAY_BAD_POLICY, requireNonNull(e.getMessage()));
        }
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
