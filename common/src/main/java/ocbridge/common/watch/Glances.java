package ocbridge.common.watch;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.opencode.SessionId;
import ocbridge.common.schedule.Lanes;
import ocbridge.common.schedule.Scheduler;
import ocbridge.common.turn.Turn;
import ocbridge.common.turn.TurnId;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Looks in on running turns now and then. Nothing that it sees decides an outcome. */
final class Glances {
    private static final Logger LOG = LoggerFactory.getLogger(Glances.class);

    /** Most turns are over by then, and a burst of events is one look. */
    private static final Duration SHORTEST_GAP = Duration.ofSeconds(1);

    private static final Duration LONGEST_GAP = Duration.ofSeconds(30);

    private final Parts parts;
    private final Scheduler scheduler;
    private final Lanes<TurnId> lanes;
    private final Map<TurnId, Instant> lookedAt = new ConcurrentHashMap<>();
    private final Set<SessionId> stirred = ConcurrentHashMap.newKeySet();

    Glances(Parts parts) {
        this.parts = parts;
        scheduler = parts.scheduler();
        lanes = new Lanes<>(scheduler);
    }

    /** With no event to go by, an older turn is looked at less often. */
    void poll(List<Turn> active) {
        lookedAt.keySet().retainAll(active.stream().map(Turn::id).collect(Collectors.toSet()));
        for (Turn turn : active) {
            Duration byAge =
                    Collections.min(List.of(scheduler.since(turn.startedAt()).dividedBy(4), LONGEST_GAP));
            Duration gap = Collections.max(List.of(byAge, SHORTEST_GAP));
            if (scheduler.hasPassed(gap, lookedAt.getOrDefault(turn.id(), turn.startedAt()))) {
                look(turn);
            }
        }
    }

    void stirred(SessionId session) {
        if (stirred.add(session)) {
            scheduler.after(SHORTEST_GAP, () -> {
                stirred.remove(session);
                parts.store().runningIn(session).ifPresent(this::look);
            });
        }
    }

    private void look(Turn turn) {
        lookedAt.put(turn.id(), scheduler.now());
        lanes.run(turn.id(), () -> {
            try {
                parts.store().report(turn, parts.openCode().peek(requireNonNull(turn.session())));
            } catch (BridgeException e) {
                LOG.debug("No news of turn {}: {}", turn.id(), e.getMessage());
            }
        });
    }
}
