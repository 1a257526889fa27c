package ocbridge.matrix.outbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import ocbridge.common.concurrent.KeyedExecutor;
import ocbridge.common.concurrent.Scheduler;
import ocbridge.common.text.Json;
import ocbridge.common.workspace.FileRefusal;
import ocbridge.matrix.client.EventId;
import ocbridge.matrix.client.MatrixClient;
import ocbridge.matrix.client.MatrixException;
import ocbridge.matrix.client.PersistentFailures;
import ocbridge.matrix.client.RoomId;
import ocbridge.matrix.text.Content;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Empties the outbox: in order and one at a time within a room, with rooms side by side. A muted room waits. */
public final class OutboxSender {
    public interface Listener {
        void sending(Outgoing message);

        /** Runs in the transaction that records the refusal. */
        void refused(Outgoing message, String reason);

        /** Runs in the transaction that records the refusal. */
        void fileRefused(Outgoing message, PendingFile file, FileRefusal.Reason reason);
    }

    private static final Logger LOG = LoggerFactory.getLogger(OutboxSender.class);
    private static final Duration BETWEEN_CHUNKS = Duration.ofSeconds(1);
    private static final Duration BUDGET_RETRY = Duration.ofSeconds(1);
    private static final Duration FIRST_RETRY = Duration.ofMillis(250);
    private static final Duration LONGEST_RETRY = Duration.ofSeconds(5);

    /** Short, since a server may refuse a large file by hanging up, and the room's other messages wait behind it. */
    private static final Duration UPLOAD_PATIENCE = Duration.ofMinutes(1);

    /** Kept only while the room has something to send. */
    private record SendTiming(Instant lastSent, Instant notBefore, Duration nextRetry) {
        static final SendTiming INITIAL = new SendTiming(Instant.EPOCH, Instant.EPOCH, FIRST_RETRY);
    }

    private final Outbox outbox;
    private final MutedRooms muted;
    private final MatrixClient client;
    private final Scheduler scheduler;
    private final SendBudget budget;
    private final RequestAudience audience;
    private final FileUploader uploader;
    private final Listener listener;
    private final KeyedExecutor<RoomId> executor;
    private final PersistentFailures failures;
    private final PersistentFailures uploadFailures;
    private final RateLimitQueue rateLimited = new RateLimitQueue();
    private final Map<RoomId, SendTiming> timings = new ConcurrentHashMap<>();
    private final Map<RoomId, Instant> wakeUps = new ConcurrentHashMap<>();

    public OutboxSender(
            Outbox outbox,
            MutedRooms muted,
            MatrixClient client,
            Scheduler scheduler,
            SendBudget budget,
            RequestAudience audience,
            FileUploader uploader,
            Listener listener) {
        this.uploader = uploader;
        this.budget = budget;
        this.audience = audience;
        this.outbox = outbox;
        this.muted = muted;
        this.client = client;
        this.scheduler = scheduler;
        this.listener = listener;
        executor = new KeyedExecutor<>(scheduler);
        failures = new PersistentFailures(client, scheduler, Duration.ofMinutes(30));
        uploadFailures = new PersistentFailures(client, scheduler, UPLOAD_PATIENCE);
    }

    public void start() {
        outbox.listen(this::wake);
        muted.start();
        outbox.roomsWithWork().forEach(this::wake);
    }

    private void wake(RoomId room) {
        executor.run(room, () -> {
            try {
                sendNext(room);
            } catch (RuntimeException e) {
                wakeAt(room, scheduler.now().plus(LONGEST_RETRY));
                throw e;
            }
        });
    }

    private void sendNext(RoomId room) {
        Optional<Outgoing> next = outbox.next(room);
        if (next.isEmpty() || muted.contains(room)) {
            timings.remove(room);
            rateLimited.remove(room);
            failures.clear(room);
            uploadFailures.clear(room);
            return;
        }
        Outgoing message = next.get();
        SendTiming timing = timings.getOrDefault(room, SendTiming.INITIAL);
        Instant earliest = Collections.max(List.of(
                timing.notBefore(),
                rateLimited.earliestRetry(room),
                message.role() == Outgoing.Role.PROGRESS ? message.dueAt() : Instant.EPOCH,
                message.role() == Outgoing.Role.SEQUEL || message.role() == Outgoing.Role.FILE
                        ? timing.lastSent().plus(BETWEEN_CHUNKS)
                        : Instant.EPOCH));
        if (earliest.isAfter(scheduler.now())) {
            wakeAt(room, earliest);
            return;
        }
        Optional<PendingFile> file = message.role() == Outgoing.Role.PROJECT_FILE
                ? PendingFile.read(Json.read(message.content()))
                : Optional.empty();
        if (file.isPresent()) {
            Duration pause = upload(message, file.get());
            timings.put(room, new SendTiming(timing.lastSent(), scheduler.now().plus(pause), FIRST_RETRY));
        } else if (isPointless(message)) {
            outbox.discard(message);
        } else if (!budget.admit(message)) {
            if (message.role() != Outgoing.Role.EXPIRING) {
                wakeAt(room, scheduler.now().plus(BUDGET_RETRY));
                return;
            }
            outbox.discard(message);
        } else if (outbox.claim(message)) {
            timings.put(room, send(message, timing));
        }
        wake(room);
    }

    /** It is out of date, or what it relates to was withdrawn or refused. */
    private boolean isPointless(Outgoing message) {
        String target = message.edits();
        return message.outdated()
                || (target != null && outbox.eventOf(message.room(), target).isEmpty());
    }

    /** Returns how long the room waits before its next try. */
    private Duration upload(Outgoing message, PendingFile file) {
        try {
            ObjectNode stored = (ObjectNode) Json.read(message.content());
            outbox.uploaded(message, Json.write(uploader.upload(message.room(), file, stored)));
        } catch (FileRefusal e) {
            outbox.refused(message, e.reason().name(), () -> listener.fileRefused(message, file, e.reason()));
        } catch (MatrixException.Refused e) {
            giveUp(message, e);
        } catch (MatrixException.RateLimited e) {
            return e.retryAfter();
        } catch (MatrixException.Unavailable e) {
            if (!uploadFailures.hasFailedTooLong(message.room())) {
                return LONGEST_RETRY;
            }
            giveUp(message, e);
        }
        uploadFailures.clear(message.room());
        return Duration.ZERO;
    }

    private SendTiming send(Outgoing message, SendTiming timing) {
        try {
            if (message.role() == Outgoing.Role.REACTION && !audience.canApproveByReaction(message.room())) {
                outbox.discard(message);
                budget.failed();
                return timing;
            }

            listener.sending(message);
            Optional<EventId> event = message.role() == Outgoing.Role.REACTION
                    ? Optional.of(client.react(message.room(), resolveContent(message), message.transaction()))
                    : sendUnlessMuted(message);
            if (event.isEmpty()) {
                budget.failed();
                return timing;
            }
            outbox.sent(message, event.get());
            budget.accepted();
            rateLimited.remove(message.room());
            failures.clear(message.room());
            return new SendTiming(scheduler.now(), Instant.EPOCH, FIRST_RETRY);
        } catch (MatrixException.Refused e) {
            budget.failed();
            giveUp(message, e);
            return timing;
        } catch (MatrixException.RateLimited e) {
            budget.rateLimited(e.retryAfter());
            Instant retryAt = scheduler.now().plus(e.retryAfter());
            rateLimited.add(message.room(), timing.lastSent(), retryAt);
            return new SendTiming(timing.lastSent(), retryAt, FIRST_RETRY);
        } catch (MatrixException.Unavailable e) {
            budget.failed();
            if (failures.hasFailedTooLong(message.room())) {
                giveUp(message, e);
            }
            LOG.debug("A message for room {} waits: {}", message.room(), e.getMessage());
            return new SendTiming(
                    timing.lastSent(),
                    scheduler.now().plus(timing.nextRetry()),
                    Collections.min(List.of(timing.nextRetry().multipliedBy(2), LONGEST_RETRY)));
        }
    }

    /** A 403 does not say whether the power levels caused it, and they may have changed again since. */
    private Optional<EventId> sendUnlessMuted(Outgoing message) {
        RoomId room = message.room();
        String content = resolveContent(message);
        try {
            return Optional.of(client.send(room, content, message.transaction()));
        } catch (MatrixException.Refused e) {
            if (!e.isForbidden()) {
                throw e;
            }
            return muted.check(room)
                    ? Optional.empty()
                    : Optional.of(client.send(room, content, message.transaction()));
        }
    }

    /** Adds what could not be known when the message was stored. */
    private String resolveContent(Outgoing message) {
        if (message.role() == Outgoing.Role.ANSWER
                && message.transaction().value().startsWith(Outbox.REQUEST)) {
            return Json.write(
                    Content.mentioning((ObjectNode) Json.read(message.content()), audience.userIds(message.room())));
        }

        String edits = message.edits();
        if (edits == null && message.role() != Outgoing.Role.FILE) {
            return message.content();
        }
        ObjectNode content = (ObjectNode) Json.read(message.content());
        if (edits != null) {
            content.withObjectProperty("m.relates_to")
                    .put(
                            "event_id",
                            outbox.eventOf(message.room(), edits).orElseThrow().value());
        } else {
            byte[] text = content.remove(Content.FILE_TEXT).asText().getBytes(UTF_8);
            content.setAll((ObjectNode) Json.read(client.upload(
                    message.room(), text, content.at("/info/mimetype").asText())));
        }
        return Json.write(content);
    }

    private void giveUp(Outgoing message, MatrixException refusal) {
        String reason = String.valueOf(refusal.getMessage());
        LOG.warn("The homeserver refused a message for room {}: {}", message.room(), reason);
        outbox.refused(message, reason, () -> listener.refused(message, reason));
        failures.clear(message.room());
    }

    /** Schedules no wake-up behind an earlier one, or each message added in an outage would start its own retries. */
    private void wakeAt(RoomId room, Instant when) {
        Instant set = wakeUps.get(room);
        if (set == null || when.isBefore(set)) {
            wakeUps.put(room, when);
            scheduler.after(Duration.between(scheduler.now(), when), () -> {
                if (wakeUps.remove(room, when)) {
                    wake(room);
                }
            });
        }
    }
}
