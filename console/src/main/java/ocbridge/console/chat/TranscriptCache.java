package ocbridge.console.chat;

import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import ocbridge.common.action.TurnQueries;
import ocbridge.common.agent.Session;
import ocbridge.common.agent.Transcript;
import ocbridge.common.concurrent.Scheduler;
import ocbridge.common.failure.BridgeException;
import ocbridge.console.Refusal;

/** Keeps the few transcripts that are being watched, so that more tabs do not mean more calls to OpenCode. */
final class TranscriptCache {
    private static final int KEPT = 8;
    private static final Duration FRESH_WHILE_BUSY = Duration.ofMillis(700);
    private static final Duration FRESH_WHILE_IDLE = Duration.ofSeconds(15);

    /** @param trouble why the transcript may be out of date, or nothing */
    record Read(Transcript transcript, String trouble, Stamp stamp, Instant at) {}

    /** A change in any of these calls for a new read at once. */
    record Stamp(String state, int turns, Instant lastUsed) {}

    private record Key(Session session, int messages) {}

    private final TurnQueries turns;
    private final Scheduler scheduler;
    private final Map<Key, Read> reads = new ConcurrentHashMap<>();

    TranscriptCache(TurnQueries turns, Scheduler scheduler) {
        this.turns = turns;
        this.scheduler = scheduler;
    }

    Read of(Session session, int messages, Stamp stamp) {
        Key key = new Key(session, messages);
        Read last = reads.get(key);
        Duration fresh =
                stamp.state().equals("idle") && (last == null || last.trouble().isEmpty())
                        ? FRESH_WHILE_IDLE
                        : FRESH_WHILE_BUSY;
        if (last != null && last.stamp().equals(stamp) && !scheduler.hasPassed(fresh, last.at())) {
            return last;
        }
        Read read;
        try {
            read = new Read(turns.transcript(session, messages), "", stamp, scheduler.now());
        } catch (BridgeException e) {
            read = new Read(
                    last == null ? Transcript.EMPTY : last.transcript(),
                    Refusal.explain(e.failure().kind()),
                    stamp,
                    scheduler.now());
        }
        if (last == null && reads.size() >= KEPT) {
            reads.clear();
        }
        reads.put(key, read);
        return read;
    }
}
