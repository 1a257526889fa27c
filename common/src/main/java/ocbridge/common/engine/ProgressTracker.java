package ocbridge.common.engine;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import ocbridge.common.agent.Activity;
import ocbridge.common.agent.Agent;
import ocbridge.common.agent.AgentEvent;
import ocbridge.common.agent.LiveActivity;
import ocbridge.common.agent.Session;
import ocbridge.common.agent.SessionId;
import ocbridge.common.agent.Usage;
import ocbridge.common.concurrent.KeyedExecutor;
import ocbridge.common.concurrent.Scheduler;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.conversation.ConversationStore;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.turn.Outcome;
import ocbridge.common.turn.Turn;
import ocbridge.common.turn.TurnLifecycle;
import ocbridge.common.turn.TurnListener;
import ocbridge.common.turn.TurnStore;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Looks in on running turns now and then, and gathers their text as it streams. Nothing here decides an outcome. */
public final class ProgressTracker implements TurnListener {
    private static final Logger LOG = LoggerFactory.getLogger(ProgressTracker.class);

    /** Most turns are over by then, and a burst of events is one report. */
    private static final Duration SHORTEST_GAP = Duration.ofSeconds(1);

    private static final Duration LONGEST_GAP = Duration.ofSeconds(30);
    private static final int MAX_TEXT = 200_000;
    private static final int LOOKS_PER_POLL = 10;
    private static final View NEVER_SEEN = new View();

    /** Guarded by itself. */
    private static final class View {
        final StringBuilder text = new StringBuilder();
        String part = "";
        Activity seen = Activity.NONE;
        volatile Instant lookedAt = Instant.EPOCH;
        boolean reportDue;
        boolean lookDue;
    }

    private final KeyedExecutor<SessionId> executor;
    private final Map<SessionId, View> views = new ConcurrentHashMap<>();

    private final ConversationStore conversations;
    private final TurnStore store;
    private final TurnLifecycle lifecycle;
    private final Agent agent;
    private final Scheduler scheduler;

    public ProgressTracker(
            ConversationStore conversations,
            TurnStore store,
            TurnLifecycle lifecycle,
            Agent agent,
            Scheduler scheduler) {
        this.conversations = conversations;
        this.store = store;
        this.lifecycle = lifecycle;
        this.agent = agent;
        this.scheduler = scheduler;
        executor = new KeyedExecutor<>(scheduler);
    }

    /** With no event to go by, an older turn is looked at less often, and many turns take it in turns. */
    void poll(List<Turn> active) {
        Map<SessionId, Instant> due = new HashMap<>();
        for (Turn turn : active) {
            SessionId session = requireNonNull(turn.session()).id();
            Instant lookedAt = views.getOrDefault(session, NEVER_SEEN).lookedAt;
            if (scheduler.hasPassed(
                    Collections.min(List.of(scheduler.since(turn.startedAt()).dividedBy(4), LONGEST_GAP)), lookedAt)) {
                due.put(session, lookedAt);
            }
        }
        due.entrySet().stream()
                .sorted(Map.Entry.comparingByValue())
                .limit(LOOKS_PER_POLL)
                .forEach(longestUnseen -> onProgress(longestUnseen.getKey()));
    }

    /** The running turn's latest text, as far as the event stream has brought it. */
    public String streamedText(SessionId session) {
        View view = views.getOrDefault(session, NEVER_SEEN);
        synchronized (view) {
            return view.text.toString();
        }
    }

    void onProgress(SessionId session) {
        change(session, view -> {
            view.lookDue = true;
            return true;
        });
    }

    void onText(AgentEvent.TextDelta event) {
        change(event.session(), view -> {
            if (!view.part.equals(event.part())) {
                view.part = event.part();
                view.text.setLength(0);
            }
            if (view.text.length() < MAX_TEXT) {
                view.text.append(event.text());
            }
            return true;
        });
    }

    @Override
    public void ended(Conversation conversation, Turn turn, Outcome outcome, Usage usage) {
        Session session = turn.session();
        if (session != null) {
            views.remove(session.id());
        }
    }

    /** @param change returns whether there is news */
    private void change(SessionId session, Predicate<View> change) {
        View view = views.computeIfAbsent(session, unused -> new View());
        synchronized (view) {
            if (!change.test(view) || view.reportDue) {
                return;
            }
            view.reportDue = true;
        }
        scheduler.after(SHORTEST_GAP, () -> {
            if (view.equals(views.get(session))) {
                executor.run(session, () -> report(session, view));
            }
        });
    }

    private void report(SessionId session, View view) {
        boolean look;
        synchronized (view) {
            look = view.lookDue;
            view.lookDue = false;
            view.reportDue = false;
            view.lookedAt = look ? scheduler.now() : view.lookedAt;
        }
        Optional<Turn> turn = conversations
                .holding(session)
                .flatMap(holder -> store.running(holder.id()))
                .filter(running -> requireNonNull(running.session()).id().equals(session));
        if (turn.isEmpty()) {
            views.remove(session, view);
            return;
        }
        try {
            Activity fresh = look
                    ? agent.ability(LiveActivity.class)
                            .map(live -> live.peek(requireNonNull(turn.get().session())))
                            .orElse(null)
                    : null;
            lifecycle.report(turn.get(), merge(view, fresh));
        } catch (BridgeException e) {
            LOG.debug("No news of turn {}: {}", turn.get().id(), e.getMessage());
        }
    }

    /** A text part is stored only once it is whole, so the stream is ahead, if there is one. */
    private static Activity merge(View view, @Nullable Activity fresh) {
        synchronized (view) {
            Activity seen = requireNonNullElse(fresh, view.seen);
            view.seen = seen;
            return view.text.isEmpty()
                    ? seen
                    : new Activity(seen.tool(), seen.plan(), view.text.toString(), seen.retryCause());
        }
    }
}
