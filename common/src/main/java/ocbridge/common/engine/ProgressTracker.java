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
import ocbridge.common.agent.InlineReasoning;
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

/** Reports what running turns are doing, from periodic reads and from streamed text. It never decides an outcome. */
public final class ProgressTracker implements TurnListener {
    private static final Logger LOG = LoggerFactory.getLogger(ProgressTracker.class);

    /** The delay before a report. It merges a burst of events, and most turns end within it. */
    private static final Duration SHORTEST_GAP = Duration.ofSeconds(1);

    private static final Duration LONGEST_GAP = Duration.ofSeconds(30);
    private static final int MAX_TEXT = 200_000;
    private static final int READS_PER_POLL = 10;
    private static final Progress NO_PROGRESS = new Progress();

    /** Guarded by itself. */
    private static final class Progress {
        final StringBuilder text = new StringBuilder();
        String part = "";
        Activity seen = Activity.NONE;
        volatile Instant readAt = Instant.EPOCH;
        boolean reportDue;
        boolean readDue;

        String answer() {
            return InlineReasoning.answerSoFar(text.toString());
        }
    }

    private final KeyedExecutor<SessionId> executor;
    private final Map<SessionId, Progress> bySession = new ConcurrentHashMap<>();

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

    /** Without events, an older turn is read less often. Each poll reads a few turns, the least recently read first. */
    void poll(List<Turn> active) {
        Map<SessionId, Instant> due = new HashMap<>();
        for (Turn turn : active) {
            SessionId session = requireNonNull(turn.session()).id();
            Instant readAt = bySession.getOrDefault(session, NO_PROGRESS).readAt;
            if (scheduler.hasPassed(
                    Collections.min(List.of(scheduler.since(turn.startedAt()).dividedBy(4), LONGEST_GAP)), readAt)) {
                due.put(session, readAt);
            }
        }
        due.entrySet().stream()
                .sorted(Map.Entry.comparingByValue())
                .limit(READS_PER_POLL)
                .forEach(entry -> onProgress(entry.getKey()));
    }

    /** The running turn's latest text, as far as the event stream has brought it. */
    public String streamedText(SessionId session) {
        Progress progress = bySession.getOrDefault(session, NO_PROGRESS);
        synchronized (progress) {
            return progress.answer();
        }
    }

    void onProgress(SessionId session) {
        change(session, progress -> {
            progress.readDue = true;
            return true;
        });
    }

    void onText(AgentEvent.TextDelta event) {
        change(event.session(), progress -> {
            if (!progress.part.equals(event.part())) {
                progress.part = event.part();
                progress.text.setLength(0);
            }
            if (progress.text.length() < MAX_TEXT) {
                progress.text.append(event.text());
            }
            return true;
        });
    }

    @Override
    public void ended(Conversation conversation, Turn turn, Outcome outcome, Usage usage) {
        Session session = turn.session();
        if (session != null) {
            bySession.remove(session.id());
        }
    }

    /** @param change returns whether there is anything to report */
    private void change(SessionId session, Predicate<Progress> change) {
        Progress progress = bySession.computeIfAbsent(session, unused -> new Progress());
        synchronized (progress) {
            if (!change.test(progress) || progress.reportDue) {
                return;
            }
            progress.reportDue = true;
        }
        scheduler.after(SHORTEST_GAP, () -> {
            if (progress.equals(bySession.get(session))) {
                executor.run(session, () -> report(session, progress));
            }
        });
    }

    private void report(SessionId session, Progress progress) {
        boolean read;
        synchronized (progress) {
            read = progress.readDue;
            progress.readDue = false;
            progress.reportDue = false;
            progress.readAt = read ? scheduler.now() : progress.readAt;
        }
        Optional<Turn> turn = conversations
                .holding(session)
                .flatMap(holder -> store.running(holder.id()))
                .filter(running -> requireNonNull(running.session()).id().equals(session));
        if (turn.isEmpty()) {
            bySession.remove(session, progress);
            return;
        }
        try {
            Activity fresh = read
                    ? agent.ability(LiveActivity.class)
                            .map(live -> live.peek(requireNonNull(turn.get().session())))
                            .orElse(null)
                    : null;
            lifecycle.report(turn.get(), merge(progress, fresh));
        } catch (BridgeException e) {
            LOG.debug("Cannot read the progress of turn {}: {}", turn.get().id(), e.getMessage());
        }
    }

    /** A text part is stored only once it is whole, so the stream is ahead, if there is one. */
    private static Activity merge(Progress progress, @Nullable Activity fresh) {
        synchronized (progress) {
            Activity seen = requireNonNullElse(fresh, progress.seen);
            progress.seen = seen;
            return progress.text.isEmpty()
                    ? seen
                    : new Activity(seen.tool(), seen.plan(), progress.answer(), seen.retryCause());
        }
    }
}
