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

/** Keeps the few transcripts that are being watched, so that more tabs do not mean more calls to the agent. */
final class TranscriptCache {
    private static final int MAX_ENTRIES = 8;
    private static final Duration TTL_WHILE_BUSY = Duration.ofMillis(700);
    private static final Duration TTL_WHILE_IDLE = Duration.ofSeconds(15);

    /** @param error why the transcript may be out of date, or nothing */
    record Entry(Transcript transcript, String error, Version version, Instant at) {}

    /** A change in any of these calls for a new read at once. */
    record Version(String state, int turns, Instant lastUsed) {}

    private record Key(Session session, int messages) {}

    private final TurnQueries turns;
    private final Scheduler scheduler;
    private final Map<Key, Entry> entries = new ConcurrentHashMap<>();

    TranscriptCache(TurnQueries turns, Scheduler scheduler) {
        this.turns = turns;
        this.scheduler = scheduler;
    }

    Entry of(Session session, int messages, Version version) {
        Key key = new Key(session, messages);
        Entry last = entries.get(key);
        Duration ttl =
                version.state().equals("idle") && (last == null || last.error().isEmpty())
                        ? TTL_WHILE_IDLE
                        : TTL_WHILE_BUSY;
        if (last != null && last.version().equals(version) && !scheduler.hasPassed(ttl, last.at())) {
            return last;
        }
        Entry entry;
        try {
            entry = new Entry(turns.transcript(session, messages), "", version, scheduler.now());
        } catch (BridgeException e) {
            entry = new Entry(
                    last == null ? Transcript.EMPTY : last.transcript(),
                    Refusal.explain(e.failure().kind()),
                    version,
                    scheduler.now());
        }
        if (last == null && entries.size() >= MAX_ENTRIES) {
            entries.clear();
        }
        entries.put(key, entry);
        return entry;
    }
}
