package ocbridge.matrix.messenger;

import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ocbridge.common.action.Conversations;
import ocbridge.common.concurrent.KeyedExecutor;
import ocbridge.common.concurrent.Scheduler;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.storage.Database;
import ocbridge.matrix.client.MatrixClient;
import ocbridge.matrix.client.MatrixException;
import ocbridge.matrix.client.RoomId;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Shows the bot as typing in each room that has an unfinished turn. It is derived from the database, so it cannot stay on. */
public final class TypingIndicator {
    private static final Logger LOG = LoggerFactory.getLogger(TypingIndicator.class);
    private static final Duration TYPING_TIMEOUT = Duration.ofSeconds(30);
    private static final Duration RENEWED_AFTER = Duration.ofSeconds(15);
    private static final Duration DELAY_AFTER_PROMPT = Duration.ofMillis(400);
    private static final Duration DELAY_AFTER_ANSWER = Duration.ofMillis(100);
    private static final Duration CHECKED_EVERY = Duration.ofSeconds(3);

    private final Database database;
    private final Conversations conversations;
    private final MatrixClient client;
    private final Scheduler scheduler;
    private final KeyedExecutor<RoomId> executor;
    private final Map<RoomId, Instant> shownAt = new ConcurrentHashMap<>();

    public TypingIndicator(Database database, Conversations conversations, MatrixClient client, Scheduler scheduler) {
        this.database = database;
        this.conversations = conversations;
        this.client = client;
        this.scheduler = scheduler;
        executor = new KeyedExecutor<>(scheduler);
    }

    public void start() {
        scheduler.every(CHECKED_EVERY, () -> {
            Set<RoomId> busy = busyRooms();
            Stream.concat(busy.stream(), shownAt.keySet().stream())
                    .distinct()
                    .filter(room -> !busy.contains(room) || isStale(room))
                    .forEach(this::wake);
        });
    }

    /** A moment after the surrounding transaction is stored, so that it does not compete with the prompt, or with a quick answer. */
    public void update(RoomId room) {
        database.afterCommit(() -> scheduler.after(DELAY_AFTER_PROMPT, () -> wake(room)));
    }

    /** The homeserver does one thing at a time, so the answer goes first. */
    public void updateAfterAnswer(RoomId room) {
        database.afterCommit(() -> scheduler.after(DELAY_AFTER_ANSWER, () -> wake(room)));
    }

    private void wake(RoomId room) {
        executor.run(room, () -> {
            try {
                if (!isBusy(room)) {
                    shownAt.remove(room);
                    client.typing(room, Duration.ZERO);
                } else if (isStale(room)) {
                    client.typing(room, TYPING_TIMEOUT);
                    shownAt.put(room, scheduler.now());
                }
            } catch (MatrixException e) {
                LOG.debug("Typing in room {} failed: {}", room, e.getMessage());
            }
        });
    }

    private boolean isStale(RoomId room) {
        return scheduler.hasPassed(RENEWED_AFTER, shownAt.getOrDefault(room, Instant.EPOCH));
    }

    /** A thread's address is its room's, a space, and an event id, which starts with "$". "%" sorts just after that. */
    private boolean isBusy(RoomId room) {
        return conversations.anyBusy(Conversation.Kind.ROOM, room.value(), room.value() + " %");
    }

    private Set<RoomId> busyRooms() {
        return conversations.busy(Conversation.Kind.ROOM).stream()
                .map(conversation -> Place.of(conversation).room())
                .collect(Collectors.toSet());
    }

    /** How many rooms are waiting for an answer. */
    public int rooms() {
        return shownAt.size();
    }
}
