package ocbridge.console.chat;

import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import ocbridge.common.Core;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.opencode.Session;
import ocbridge.common.opencode.Transcript;
import ocbridge.console.Refusal;

/** Keeps the few transcripts that are being watched, so that more tabs do not mean more calls to OpenCode. */
final class Transcripts {
    private static final int KEPT = 8;
    private static final Duration FRESH_WHILE_BUSY = Duration.ofMillis(700);
    private static final Duration FRESH_WHILE_IDLE = Duration.ofSeconds(15);

    /** @param trouble why the transcript may be out of date, or nothing */
    record Read(Transcript transcript, String trouble, Stamp stamp, Instant at) {}

    /** A change in any of these calls for a new read at once. */
    record Stamp(String state, int turns, Instant lastUsed) {}

    private record Key(Session session, int messages) {}

    private final Core core;
    private final Map<Key, Read> reads = new ConcurrentHashMap<>();

    Transcripts(Core core) {
        this.core = core;
    }

    Read of(Session session, int messages, Stamp stamp) {
        Key key = new Key(session, messages);
        Read last = reads.get(key);
        Duration fresh =
                stamp.state().equals("idle") && (last == null || last.trouble().isEmpty())
                        ? FRESH_WHILE_IDLE
                        : FRESH_WHILE_BUSY;
        if (last != null && last.stamp().equals(stamp) && !core.scheduler().hasPassed(fresh, last.at())) {
            return last;
        }
        Read read;
        try {
            read = new Read(
                    core.openCode().workbench().transcript(session, messages),
                    "",
                    stamp,
                    core.scheduler().now());
        } catch (BridgeException e) {
            read = new Read(
                    last == null ? Transcript.EMPTY : last.transcript(),
                    Refusal.explain(e.failure().kind()),
                    stamp,
                    core.scheduler().now());
        }
        if (last == null && reads.size() >= KEPT) {
            reads.clear();
        }
        reads.put(key, read);
        return read;
    }
}
