package ocbridge.console.chat;

import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import ocbridge.common.agent.Activity;
import ocbridge.common.agent.AgentEvent;
import ocbridge.common.agent.Session;
import ocbridge.common.agent.SessionId;
import ocbridge.common.agent.Usage;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.failure.Failure;
import ocbridge.common.turn.Outcome;
import ocbridge.common.turn.Turn;
import ocbridge.common.turn.TurnId;
import ocbridge.common.turn.TurnListener;
import ocbridge.console.live.LivePages;
import org.jspecify.annotations.Nullable;

/** Hears what the agent does, wakes the pages that show it, and keeps the little that is stored nowhere else. */
public final class ChatActivity implements TurnListener {
    private static final int MAX_REMEMBERED = 1000;

    private record Retry(TurnId turn, @Nullable Failure cause) {}

    private final LivePages pages;
    private final AtomicLong stamps = new AtomicLong();
    private final Recent<SessionId, Long> changedAt = new Recent<>(MAX_REMEMBERED);
    private final Recent<SessionId, Retry> retries = new Recent<>(MAX_REMEMBERED);
    private final Recent<SessionId, Boolean> writing = new Recent<>(MAX_REMEMBERED);
    private final Recent<TurnId, String> failureDetails = new Recent<>(MAX_REMEMBERED);
    private volatile long connectedAt;

    public ChatActivity(LivePages pages) {
        this.pages = pages;
    }

    public void onEvent(AgentEvent event) {
        if (event instanceof AgentEvent.TextDelta delta) {
            writing.put(delta.session(), true);
            pages.wake(delta.session());
        } else if (event instanceof AgentEvent.Progressed progressed) {
            writing.put(progressed.session(), false);
            changed(progressed.session());
        } else if (event instanceof AgentEvent.Changed changed) {
            writing.put(changed.session(), false);
            changed(changed.session());
        } else if (event instanceof AgentEvent.Connected) {
            connectedAt = stamps.incrementAndGet();
            pages.wakeAll();
        }
    }

    @Override
    public void progressed(Conversation conversation, Turn turn, Activity activity) {
        Session session = turn.session();
        if (session != null) {
            retries.put(session.id(), new Retry(turn.id(), activity.retryCause()));
            pages.wake(session.id());
        }
    }

    @Override
    public void ended(Conversation conversation, Turn turn, Outcome outcome, Usage usage) {
        if (outcome instanceof Outcome.Failed failed) {
            failureDetails.put(turn.id(), failed.failure().detail());
        }
    }

    /** Differs whenever the session's messages may have changed. */
    long stamp(SessionId session) {
        return Math.max(connectedAt, changedAt.find(session).orElse(0L));
    }

    /** Why the agent is trying the provider again. Text that has come since shows that it got through. */
    Optional<Failure> retryCause(Turn turn) {
        return Optional.ofNullable(turn.session())
                .map(Session::id)
                .filter(session -> !writing.find(session).orElse(false))
                .flatMap(retries::find)
                .filter(retry -> retry.turn().equals(turn.id()))
                .map(Retry::cause);
    }

    /** Only the kind of a failure is stored, so this is empty after a restart. */
    String failureDetail(Turn turn) {
        return failureDetails.find(turn.id()).orElse("");
    }

    private void changed(SessionId session) {
        changedAt.put(session, stamps.incrementAndGet());
        pages.wake(session);
    }
}
