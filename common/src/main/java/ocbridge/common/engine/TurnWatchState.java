package ocbridge.common.engine;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.time.Instant;
import ocbridge.common.agent.Reply;
import ocbridge.common.concurrent.Scheduler;
import org.jspecify.annotations.Nullable;

/**
 * Counts the polls that did not show a turn as active, and times outages. It is kept in memory, so a restart only
 * resets the counts. Not thread-safe: a conversation's steps run one at a time.
 */
final class TurnWatchState {
    private final Scheduler clock;
    private Reply.Verdict lastStage = Reply.Stage.UNSEEN;
    private int absences;
    private Instant lastAbsence = Instant.EPOCH;
    private @Nullable Instant absentSince;
    private @Nullable Instant outageSince;

    TurnWatchState(Scheduler clock) {
        this.clock = clock;
    }

    void present() {
        absences = 0;
        absentSince = null;
    }

    /**
     * Polls that the event stream woke early do not count, or a burst of them would end a turn that is starting. Nor do
     * those from an earlier stage: a turn that has moved on since is alive.
     */
    int absent(Reply.Verdict stage, Instant polledAt, Duration apart) {
        if (!stage.equals(lastStage)) {
            lastStage = stage;
            present();
        }
        if (absences == 0 || Duration.between(lastAbsence, polledAt).compareTo(apart) >= 0) {
            absences++;
            lastAbsence = polledAt;
            absentSince = requireNonNullElse(absentSince, polledAt);
        }
        return absences;
    }

    boolean absentFor(Duration limit) {
        return absentSince != null && clock.hasPassed(limit, absentSince);
    }

    void reachable() {
        outageSince = null;
    }

    boolean unreachableFor(Duration limit) {
        outageSince = requireNonNullElse(outageSince, clock.now());
        return clock.hasPassed(limit, outageSince);
    }
}
