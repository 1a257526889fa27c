package ocbridge.common;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import ocbridge.common.action.Accounting;
import ocbridge.common.action.Actions;
import ocbridge.common.action.AgentHealth;
import ocbridge.common.action.Attaching;
import ocbridge.common.action.Branching;
import ocbridge.common.action.Choosing;
import ocbridge.common.action.Conversations;
import ocbridge.common.action.Deciding;
import ocbridge.common.action.Metering;
import ocbridge.common.action.ProjectFolders;
import ocbridge.common.action.Projects;
import ocbridge.common.action.Prompting;
import ocbridge.common.action.Resuming;
import ocbridge.common.action.Retrying;
import ocbridge.common.action.Reviewing;
import ocbridge.common.action.Routing;
import ocbridge.common.action.SessionSearch;
import ocbridge.common.action.SessionTable;
import ocbridge.common.action.StatusQueries;
import ocbridge.common.action.Stopping;
import ocbridge.common.action.TurnQueries;
import ocbridge.common.action.Undoing;
import ocbridge.common.agent.AgentEvent;
import ocbridge.common.agent.BackendName;
import ocbridge.common.agent.Backends;
import ocbridge.common.branch.BranchStore;
import ocbridge.common.branch.Worktrees;
import ocbridge.common.budget.Budgets;
import ocbridge.common.budget.SpendingStore;
import ocbridge.common.concurrent.Scheduler;
import ocbridge.common.conversation.BackgroundJobStore;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.conversation.ConversationStore;
import ocbridge.common.conversation.SessionNoteStore;
import ocbridge.common.engine.Checkouts;
import ocbridge.common.engine.Deadlines;
import ocbridge.common.engine.EngineFactory;
import ocbridge.common.engine.Engines;
import ocbridge.common.engine.HistoryRetention;
import ocbridge.common.engine.Placement;
import ocbridge.common.engine.PollTimeouts;
import ocbridge.common.engine.TurnRouter;
import ocbridge.common.request.AuditLog;
import ocbridge.common.request.RequestLifecycle;
import ocbridge.common.request.RequestListener;
import ocbridge.common.request.RequestStore;
import ocbridge.common.storage.Database;
import ocbridge.common.token.TurtleTokens;
import ocbridge.common.turn.AttachmentStore;
import ocbridge.common.turn.DailyUsage;
import ocbridge.common.turn.Extension;
import ocbridge.common.turn.SteerStore;
import ocbridge.common.turn.Transport;
import ocbridge.common.turn.Transports;
import ocbridge.common.turn.TurnLifecycle;
import ocbridge.common.turn.TurnListener;
import ocbridge.common.turn.TurnStore;
import ocbridge.common.workspace.Confinement;

/** Wires the core. Attach the transports and listeners, then {@link #start}. Only other wiring classes use it. */
public final class Core {
    private final Database database;
    private final Scheduler scheduler;
    private final Transports transports = new Transports();
    private final List<Consumer<AgentEvent>> watchers = new CopyOnWriteArrayList<>();
    private final RequestLifecycle requests;
    private final Engines engines;
    private final Worktrees worktrees;
    private final Actions actions;

    /** @param scheduler for the clock, deadlines and tidying. Calls to an agent run on its backend's own */
    public Core(
            CoreSettings settings, Database database, Backends backends, Confinement confinement, Scheduler scheduler) {
        this.database = database;
        this.scheduler = scheduler;
        ConversationStore conversations = new ConversationStore(database, scheduler);
        BackgroundJobStore backgroundJobs = new BackgroundJobStore(database, scheduler);
        TurnStore turns = new TurnStore(database, scheduler);
        RequestStore requestStore = new RequestStore(database, scheduler);
        SteerStore steers = new SteerStore(database);
        AttachmentStore attachments = new AttachmentStore(database);
        SessionNoteStore notes = new SessionNoteStore(database, scheduler);
        BranchStore branches = new BranchStore(database, scheduler);
        worktrees = new Worktrees(branches, confinement);
        TurnLifecycle lifecycle = new TurnLifecycle(database, turns, conversations, transports, scheduler);
        AuditLog audit = new AuditLog(database, scheduler);
        requests = new RequestLifecycle(database, requestStore, conversations, transports, turns, audit);
        DailyUsage usage = new DailyUsage(database, scheduler, settings.zone());
        Budgets budgets = new Budgets(
                settings.budgets(),
                new SpendingStore(database, scheduler, settings.zone()),
                new TurtleTokens(database));
        transports.observe(requests);
        transports.observe(usage);

        PollTimeouts timeouts = settings.timeouts();
        Placement placement = new Placement(
                database, conversations, turns, backends, settings.approvals().policy());
        TurnRouter router =
                new TurnRouter(backends, placement, conversations, turns, lifecycle, requests, timeouts, scheduler);
        EngineFactory factory = new EngineFactory(
                database,
                conversations,
                backgroundJobs,
                turns,
                steers,
                attachments,
                lifecycle,
                requestStore,
                requests,
                transports,
                router,
                notes,
                new Checkouts(database, conversations, branches, worktrees, transports, settings.worktrees()),
                timeouts,
                settings.approvalTimeout());
        engines = new Engines(
                backends.all().stream().map(factory::create).toList(),
                database,
                turns,
                new Deadlines(database, turns, lifecycle, transports, scheduler));
        requests.listen(engines);

        SessionTable table = new SessionTable(database, scheduler);
        Projects projects = new Projects(database, conversations, turns, backends, placement);
        ProjectFolders folders = new ProjectFolders(projects, backends, placement, settings.secretFiles());
        Prompting prompting = new Prompting(
                database,
                conversations,
                turns,
                steers,
                attachments,
                transports,
                engines,
                budgets,
                settings.approvals(),
                settings.maxQueued());
        Choosing choosing = new Choosing(database, transports, conversations, placement);
        Branching branching = new Branching(
                database, conversations, branches, worktrees, turns, transports, folders, settings.worktrees());
        Reviewing reviewing = new Reviewing(database, notes, turns, worktrees, transports, branching, folders);
        SessionSearch sessions = new SessionSearch(conversations, notes, branches, turns, placement, projects);
        Stopping stopping =
                new Stopping(database, conversations, turns, lifecycle, requests, transports, engines, table);
        transports.observe(new Metering(budgets, conversations, turns, backends, transports, stopping, branching));
        actions = new Actions(
                new Conversations(database, conversations, turns, placement, transports),
                prompting,
                new Attaching(conversations, folders, settings.fileLimits()),
                new Retrying(database, attachments, prompting, choosing),
                stopping,
                new Deciding(requestStore, requests, conversations),
                choosing,
                projects,
                folders,
                new Undoing(turns, backends),
                branching,
                reviewing,
                sessions,
                new Resuming(
                        database,
                        conversations,
                        notes,
                        backgroundJobs,
                        turns,
                        lifecycle,
                        transports,
                        engines,
                        backends,
                        sessions),
                new StatusQueries(backends, branching, reviewing),
                new TurnQueries(turns, engines, backends),
                table,
                usage,
                new Accounting(budgets, audit),
                new Routing(database, conversations, turns, backends, placement, settings.approvals()),
                new AgentHealth(backends));
    }

    public Actions actions() {
        return actions;
    }

    public void attach(Conversation.Kind kind, Transport transport) {
        transports.attach(kind, transport);
    }

    /** The listener is notified of every conversation's turns. */
    public void observe(TurnListener listener) {
        transports.observe(listener);
    }

    public void extend(Extension extension) {
        transports.extend(extension);
    }

    /** The listener is notified of every conversation's requests. */
    public void listen(RequestListener listener) {
        requests.listen(listener);
    }

    /** The watcher is given every backend's events after the engine, on the stream's thread. It must not block. */
    public void watch(Consumer<AgentEvent> watcher) {
        watchers.add(watcher);
    }

    public void start() {
        engines.start();
        HistoryRetention.enforce(database, scheduler);
        actions.attaching().enforceRetention(scheduler);
        worktrees.keepTidy(scheduler);
    }

    public void onEvent(BackendName backend, AgentEvent event) {
        engines.onEvent(backend, event);
        watchers.forEach(watcher -> watcher.accept(event));
    }
}
