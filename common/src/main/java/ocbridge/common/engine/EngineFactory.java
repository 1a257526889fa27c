package ocbridge.common.engine;

import java.time.Duration;
import ocbridge.common.agent.Agent;
import ocbridge.common.agent.Backend;
import ocbridge.common.conversation.BackgroundJobStore;
import ocbridge.common.conversation.ConversationStore;
import ocbridge.common.conversation.SessionFactory;
import ocbridge.common.conversation.SessionNoteStore;
import ocbridge.common.request.RequestLifecycle;
import ocbridge.common.request.RequestStore;
import ocbridge.common.storage.Database;
import ocbridge.common.turn.AttachmentStore;
import ocbridge.common.turn.SteerStore;
import ocbridge.common.turn.Transports;
import ocbridge.common.turn.TurnLifecycle;
import ocbridge.common.turn.TurnStore;

/** Wires one backend's engine to what all the engines share. */
public record EngineFactory(
        Database database,
        ConversationStore conversations,
        BackgroundJobStore backgroundJobs,
        TurnStore turns,
        SteerStore steers,
        AttachmentStore attachments,
        TurnLifecycle lifecycle,
        RequestStore requestStore,
        RequestLifecycle requests,
        Transports transports,
        TurnRouter router,
        SessionNoteStore notes,
        Checkouts checkouts,
        PollTimeouts timeouts,
        Duration approvalTimeout) {

    public TurnEngine create(Backend backend) {
        Agent agent = backend.agent();
        SessionPreparer sessions = new SessionPreparer(
                database, conversations, notes, turns, transports, checkouts, new SessionFactory(backend));
        ProgressTracker progress = new ProgressTracker(conversations, turns, lifecycle, agent, backend.scheduler());
        transports.observe(progress);
        return new TurnEngine(
                turns,
                lifecycle,
                transports,
                new Submitter(database, conversations, turns, lifecycle, transports, sessions, attachments, timeouts),
                new SteerSender(database, conversations, turns, steers, attachments, lifecycle, sessions, agent),
                new Reconciler(
                        database, turns, steers, lifecycle, backgroundJobs, agent, timeouts, backend.scheduler()),
                router,
                new BackgroundTurnTracker(database, conversations, backgroundJobs, turns, lifecycle, transports, agent),
                progress,
                new RequestPoller(
                        requestStore,
                        requests,
                        router,
                        backend,
                        database,
                        turns,
                        lifecycle,
                        transports,
                        approvalTimeout),
                backend,
                timeouts);
    }
}
