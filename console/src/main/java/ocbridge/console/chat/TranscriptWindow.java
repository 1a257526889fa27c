package ocbridge.console.chat;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import ocbridge.common.agent.Transcript;
import ocbridge.common.concurrent.Scheduler;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.failure.Failure;
import org.jspecify.annotations.Nullable;

/**
 * The latest messages of a session. They are read once, and from then on only their tail. Reads run in the background, so
 * a frozen agent holds up nothing else on the page.
 */
final class TranscriptWindow {
    /** A plain turn is up to three messages. */
    private static final int TAIL = 4;
    /** A window that has grown to this many entries for each message asked for starts again. */
    private static final int MAX_GROWTH = 20;
    /** No event tells of reasoning or of a command's output, and the events may be off. */
    private static final Duration WHILE_RUNNING = Duration.ofSeconds(1);

    private static final Duration AFTER_FAILURE = Duration.ofSeconds(5);
    private static final Duration FIRST_READ_WAIT = Duration.ofSeconds(3);

    /**
     * A change in any of these calls for a read.
     *
     * @param turns stands for the state of the conversation's turns
     * @param stamp stands for the agent's events
     */
    record Version(String turns, long stamp, boolean running, boolean streaming) {}

    /**
     * @param transcript null until a read has worked
     * @param streamed the latest text, until the transcript is known to have it
     * @param failure why the transcript may be out of date
     * @param expiresIn when to look again though nothing is heard
     */
    record View(
            @Nullable Transcript transcript,
            String streamed,
            Failure.@Nullable Kind failure,
            @Nullable Duration expiresIn) {
        static final View NO_SESSION = new View(Transcript.EMPTY, "", null, null);
    }

    private final IntFunction<Transcript> source;
    private final int messages;
    private final Scheduler scheduler;
    private final Runnable onRead;
    private final CompletableFuture<Boolean> firstRead = new CompletableFuture<>();

    private @Nullable Transcript transcript;
    private Failure.@Nullable Kind failure;
    private @Nullable Version version;
    private Instant readAt = Instant.EPOCH;
    private boolean reading;
    private boolean streaming;
    /** Until then the transcript may lack the turn's prompt, and the text would show under an earlier one. */
    private boolean readSinceStreaming;

    private String streamed = "";

    /** @param source reads that many of the latest messages from the agent */
    TranscriptWindow(IntFunction<Transcript> source, int messages, Scheduler scheduler, Runnable onRead) {
        this.source = source;
        this.messages = messages;
        this.scheduler = scheduler;
        this.onRead = onRead;
    }

    /** Returns what is known now, and starts a read if that is out of date. */
    synchronized View view(Version wanted, String streamedNow) {
        streaming = wanted.streaming();
        readSinceStreaming &= streaming;
        if (readSinceStreaming) {
            streamed = streamedNow;
        }
        Duration lifetime = wanted.running() ? WHILE_RUNNING : failure == null ? null : AFTER_FAILURE;
        if (!reading && (!wanted.equals(version) || (lifetime != null && scheduler.hasPassed(lifetime, readAt)))) {
            reading = true;
            Transcript known = transcript;
            scheduler.execute(() -> read(wanted, known));
        }
        return new View(
                transcript,
                streamed,
                failure,
                reading || lifetime == null ? null : lifetime.minus(scheduler.since(readAt)));
    }

    /** Gives up soon: the page can be shown without its messages, which are then pushed. */
    void awaitFirstRead() {
        firstRead
                .copy()
                .completeOnTimeout(false, FIRST_READ_WAIT.toMillis(), TimeUnit.MILLISECONDS)
                .join();
    }

    /** Takes a transcript that another window has just read whole. */
    synchronized void replace(Transcript fresh) {
        if (!reading) {
            transcript = fresh;
            failure = null;
        }
    }

    private void read(Version wanted, @Nullable Transcript known) {
        Transcript fresh = null;
        Failure.Kind failed = Failure.Kind.INTERNAL;
        try {
            fresh = known == null || known.entries().size() > MAX_GROWTH * messages
                    ? source.apply(messages)
                    : withTail(known);
        } catch (BridgeException e) {
            failed = e.failure().kind();
        } finally {
            finish(wanted, fresh, failed);
            firstRead.complete(true);
            onRead.run();
        }
    }

    private synchronized void finish(Version read, @Nullable Transcript fresh, Failure.Kind failed) {
        reading = false;
        version = read;
        readSinceStreaming |= read.streaming() && streaming;
        readAt = scheduler.now();
        failure = fresh == null ? failed : null;
        if (fresh != null) {
            transcript = fresh;
            streamed = read.streaming() || streaming ? streamed : "";
        }
    }

    /** Reads further back until the tail begins with an entry that is known. */
    private Transcript withTail(Transcript known) {
        for (int count = TAIL; count < messages; count *= TAIL) {
            Optional<Transcript> joined = join(known, source.apply(count));
            if (joined.isPresent()) {
                return joined.get();
            }
        }
        Transcript whole = source.apply(messages);
        return join(known, whole).orElse(whole);
    }

    private static Optional<Transcript> join(Transcript known, Transcript tail) {
        if (!tail.hasEarlier()) {
            return Optional.of(tail);
        }
        List<Transcript.Entry> entries = known.entries();
        for (int at = entries.size() - 1; at >= 0 && !tail.entries().isEmpty(); at--) {
            if (entries.get(at).id().equals(tail.entries().get(0).id())) {
                return Optional.of(new Transcript(
                        Stream.concat(entries.stream().limit(at), tail.entries().stream())
                                .toList(),
                        tail.plan(),
                        known.hasEarlier()));
            }
        }
        return Optional.empty();
    }
}
