package ocbridge.common.away;

import java.util.List;
import java.util.Optional;
import ocbridge.common.action.Branching;
import ocbridge.common.action.Conversations;
import ocbridge.common.action.Resuming;
import ocbridge.common.action.Reviewing;
import ocbridge.common.actor.Actor;
import ocbridge.common.agent.Session;
import ocbridge.common.branch.Branch;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.phrase.Declined;
import ocbridge.common.phrase.Phrase;
import ocbridge.common.phrase.Sentence;
import ocbridge.common.storage.Database;
import org.jspecify.annotations.Nullable;

/** Stores a run's report, and passes it and the run's session to the conversation that the run reports to. */
record AwayDelivery(
        Database database,
        AwayStore runs,
        Conversations conversations,
        Branching branching,
        Reviewing reviewing,
        Resuming resuming,
        List<AwayListener> listeners) {
    /** Null for a run in the shared checkout. */
    @Nullable
    String branchOf(AwayRun run) {
        return branching.current(conversations.get(run.id())).map(Branch::name).orElse(null);
    }

    void close(AwayRun run, AwayReport report) {
        boolean hasOwnWork = originOf(run).filter(this::hasUnmergedWork).isPresent();
        database.atomically(() -> {
            if (runs.close(run.id(), report)) {
                originOf(run).ifPresent(origin -> deliver(conversations.get(run.id()), origin, report, hasOwnWork));
            }
        });
    }

    private void deliver(Conversation run, Conversation origin, AwayReport report, boolean hasOwnWork) {
        Session session = run.session();
        List<Sentence> next = session == null
                ? List.of()
                : List.of(
                        resuming.handOver(run, origin.id(), hasOwnWork)
                                ? Phrase.AWAY_HANDED_OVER.with()
                                : Phrase.AWAY_NOT_HANDED_OVER.with(session.id().value()));
        listeners.forEach(listener -> listener.ended(origin, report, session, next));
    }

    private Optional<Conversation> originOf(AwayRun run) {
        return Optional.ofNullable(run.origin()).flatMap(conversations::find);
    }

    private boolean hasUnmergedWork(Conversation origin) {
        try {
            return origin.branchFolder().isPresent()
                    && !reviewing.work(Actor.AWAY_POLICY, origin).files().isEmpty();
        } catch (Declined e) {
            return true;
        }
    }
}
