package ocbridge.common;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import ocbridge.common.action.Actions;
import ocbridge.common.action.AgentHealth;
import ocbridge.common.action.Attaching;
import ocbridge.common.action.Choosing;
import ocbridge.common.action.Conversations;
import ocbridge.common.action.Deciding;
import ocbridge.common.action.ProjectFolders;
import ocbridge.common.action.Projects;
import ocbridge.common.action.Prompting;
import ocbridge.common.action.Retrying;
import ocbridge.common.action.Routing;
import ocbridge.common.action.SessionTable;
import ocbridge.common.action.Stopping;
import ocbridge.common.action.TurnQueries;
import ocbridge.common.action.Undoing;
import ocbridge.common.agent.Agent;
import ocbridge.common.agent.AgentEvent;
import ocbridge.common.agent.BackendName;
import ocbridge.common.agent.Backends;
import ocbridge.common.concurrent.Scheduler;
import ocbridge.common.conversation.BackgroundJobStore;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.conversation.ConversationStore;
import ocbridge.common.conversation.SessionFactory;
import ocbridge.common.engine.BackgroundTurnTracker;
import ocbridge.common.engine.Deadlines;
import ocbridge.common.engine.HistoryRetention;
import ocbridge.common.engine.PollTimeouts;
import ocbridge.common.engine.ProgressTracker;
import ocbridge.common.engine.Reconciler;
import ocbridge.common.engine.RequestPoller;
import ocbridge.common.engine.SteerSender;
import ocbridge.common.engine.Submitter;
import ocbridge.common.engine.TurnEngine;
import ocbridge.common.request.RequestLifecycle;
import ocbridge.common.request.RequestListener;
import ocbridge.common.request.RequestStore;
import ocbridge.common.storage.Database;
import ocbridge.common.turn.DailyUsage;
import ocbridge.common.turn.Transport;
import ocbridge.common.turn.Transports;
import ocbridge.common.turn.TurnLifecycle;
import ocbridge.common.turn.TurnListener;
import ocbridge.common.turn.TurnStore;

/** Wires the core. Attach the transports and listeners, then {@link #start}. Only other wiring classes use it. */
public final class Core {
    private final Database database;
    private final Scheduler scheduler;
    private final Transports transports = new Transports();
    private final List<Consumer<AgentEvent>> watchers = new CopyOnWriteArrayList<>();
    private final RequestLifecycle requests;
    private final TurnEngine engine;
    private final Actions actions;

    public Core(CoreSettings settings, Database database, Backends backends, Scheduler scheduler) {
        Agent agent = backends.defaults().get(0).agent();
        this.database = database;
        this.scheduler = scheduler;
        ConversationStore conversations = new ConversationStore(database, scheduler);
        BackgroundJobStore backgroundJobs = new BackgroundJobStore(database, scheduler);
        TurnStore turns = new TurnStore(database, scheduler);
        RequestStore requestStore = new RequestStore(database, scheduler);
        SessionFactory sessions = new SessionFactory(agent, settings.sessionDefaults());
        TurnLifecycle lifecycle = new TurnLifecycle(database, turns, conversations, transports, scheduler);
        requests = new RequestLifecycle(database, requestStore, conversations);

        PollTimeouts timeouts = settings.timeouts();
        ProgressTracker progress = new ProgressTracker(conversations, turns, lifecycle, agent, scheduler);
        engine = new TurnEngine(
                turns,
                lifecycle,
                transports,
                new Submitter(database, conversations, turns, lifecycle, transports, sessions, agent, timeouts),
                new SteerSender(database, conversations, turns, lifecycle, transports, sessions, agent),
                new Reconciler(database, turns, lifecycle, backgroundJobs, agent, timeouts, scheduler),
                new Deadlines(database, turns, lifecycle, transports, scheduler),
                new BackgroundTurnTracker(database, conversations, backgroundJobs, turns, transports, agent),
                progress,
                new RequestPoller(
                        requestStore,
                        requests,
                        agent,
                        scheduler,
                        database,
                        turns,
                        lifecycle,
                        settings.approvalTimeout()),
                database,
                agent,
                timeouts,
                scheduler);

        SessionTable table = new SessionTable(database, scheduler);
        DailyUsage usage = new DailyUsage(database, scheduler);
        Projects projects = new Projects(settings.sessionDefaults(), database, conversations, turns, sessions, agent);
        ProjectFolders folders = new ProjectFolders(projects, settings.secretFiles());
        Prompting prompting = new Prompting(
                database, conversations, turns, transports, engine, settings.approvals(), settings.maxQueued());
        Choosing choosing = new Choosing(database, transports, conversations, sessions, agent);
        actions = new Actions(
                new Conversations(database, conversations, turns, sessions),
                prompting,
                new Attaching(conversations, folders, settings.fileLimits()),
                new Retrying(database, prompting, choosing),
                new Stopping(database, conversations, turns, lifecycle, requests, transports, engine, table),
                new Deciding(requestStore, requests, conversations),
                choosing,
                projects,
                folders,
                new Undoing(turns, agent),
                new TurnQueries(turns, progress, agent),
                table,
                usage,
                new Routing(database, conversations, turns, backends, settings.approvals()),
                new AgentHealth(backends));

        transports.observe(requests);
        transports.observe(usage);
        transports.observe(progress);
        requests.listen(engine);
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

    /** The listener is notified of every conversation's requests. */
    public void listen(RequestListener listener) {
        requests.listen(listener);
    }

    /** The watcher is given each of the agent's events after the engine, on the stream's thread. It must not block. */
    public void watch(Consumer<AgentEvent> watcher) {
        watchers.add(watcher);
    }

    public void start() {
        engine.start();
        HistoryRetention.enforce(database, scheduler);
        actions.attaching().enforceRetention(scheduler);
    }

    public void onEvent(BackendName backend, AgentEvent event) {
        engine.onEvent(event);
        watchers.forEach(watcher -> watcher.accept(event));
    }
}
