package ocbridge.common;

import ocbridge.common.away.Away;
import ocbridge.common.control.Catalogue;
import ocbridge.common.control.Interventions;
import ocbridge.common.control.Projects;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.conversation.Conversations;
import ocbridge.common.opencode.OpenCode;
import ocbridge.common.opencode.OpenCodeEvent;
import ocbridge.common.opencode.OpenCodeHealth;
import ocbridge.common.opencode.SessionId;
import ocbridge.common.request.RequestDesk;
import ocbridge.common.request.Requests;
import ocbridge.common.schedule.Scheduler;
import ocbridge.common.storage.Database;
import ocbridge.common.storage.History;
import ocbridge.common.turn.DailyUsage;
import ocbridge.common.turn.Sessions;
import ocbridge.common.turn.Surface;
import ocbridge.common.turn.Surfaces;
import ocbridge.common.turn.TurnListener;
import ocbridge.common.turn.TurnStore;
import ocbridge.common.turn.Turns;
import ocbridge.common.watch.Parts;
import ocbridge.common.watch.Watcher;

/** Everything that the transports share. Attach their surfaces, then {@link #start}. */
public final class Core {
    private final CoreSettings settings;
    private final Parts parts;
    private final Watcher watcher;
    private final Turns turns;
    private final Requests requests;
    private final OpenCodeHealth health;
    private final Away away;

    public Core(CoreSettings settings, Database database, OpenCode openCode, Scheduler scheduler) {
        this.settings = settings;
        Conversations conversations = new Conversations(database, scheduler);
        Surfaces surfaces = new Surfaces();
        TurnStore store = new TurnStore(database, conversations, surfaces, scheduler);
        Sessions sessions = new Sessions(openCode, settings);
        parts = new Parts(database, conversations, store, surfaces, sessions, openCode, settings.patience(), scheduler);
        requests = new Requests(database, conversations, scheduler);
        surfaces.observe(requests);
        surfaces.observe(new DailyUsage(database, scheduler));
        watcher = new Watcher(parts, new RequestDesk(requests, store, openCode, scheduler, settings.approvalTimeout()));
        health = new OpenCodeHealth(openCode, scheduler);
        turns = new Turns(database, conversations, store, settings.maxQueued(), watcher::wake);
        away = new Away(this, surfaces);
    }

    public void attach(Conversation.Kind kind, Surface surface) {
        parts.surfaces().attach(kind, surface);
    }

    /** Hears of every conversation's turns. */
    public void observe(TurnListener observer) {
        parts.surfaces().observe(observer);
    }

    public void start() {
        watcher.start();
        History.keepBounded(database(), scheduler());
    }

    public void onEvent(OpenCodeEvent event) {
        watcher.onEvent(event);
    }

    public CoreSettings settings() {
        return settings;
    }

    public Database database() {
        return parts.database();
    }

    public OpenCode openCode() {
        return parts.openCode();
    }

    public Scheduler scheduler() {
        return parts.scheduler();
    }

    public Conversations conversations() {
        return parts.conversations();
    }

    public Sessions sessions() {
        return parts.sessions();
    }

    public TurnStore turnStore() {
        return parts.store();
    }

    public Turns turns() {
        return turns;
    }

    public OpenCodeHealth health() {
        return health;
    }

    public Requests requests() {
        return requests;
    }

    public Catalogue catalogue() {
        return new Catalogue(openCode(), sessions());
    }

    public Projects projects() {
        return new Projects(settings, database(), conversations(), turnStore(), sessions(), openCode());
    }

    public Interventions interventions() {
        return new Interventions(database(), conversations(), turnStore(), turns, requests, parts.surfaces());
    }

    public DailyUsage dailyUsage() {
        return new DailyUsage(database(), scheduler());
    }

    /** The running turn's latest text, as far as the event stream has brought it. */
    public String streamedText(SessionId session) {
        return watcher.streamedText(session);
    }

    public Away away() {
        return away;
    }
}
