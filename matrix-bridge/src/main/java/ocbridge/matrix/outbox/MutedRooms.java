package ocbridge.matrix.outbox;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import ocbridge.common.concurrent.KeyedExecutor;
import ocbridge.common.concurrent.Scheduler;
import ocbridge.common.storage.Database;
import ocbridge.matrix.client.MatrixClient;
import ocbridge.matrix.client.MatrixException;
import ocbridge.matrix.client.Mute;
import ocbridge.matrix.client.RoomId;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The {@code matrix_muted_room} table: the rooms in which the bot was last found unable to speak. */
public final class MutedRooms {
    private static final Logger LOG = LoggerFactory.getLogger(MutedRooms.class);

    /** A mute mostly ends with an event that the inbox gets, but that event can be lost in a gap. */
    private static final Duration CHECKED_EVERY = Duration.ofMinutes(1);

    private final Database database;
    private final MatrixClient client;
    private final Scheduler scheduler;
    private final Consumer<RoomId> onMuted;
    private final KeyedExecutor<RoomId> executor;
    private final Set<RoomId> recheckScheduled = ConcurrentHashMap.newKeySet();
    private final Outbox outbox;

    /** @param onMuted runs in a transaction, each time that a room is found muted */
    public MutedRooms(
            Database database, Outbox outbox, MatrixClient client, Scheduler scheduler, Consumer<RoomId> onMuted) {
        this.database = database;
        this.outbox = outbox;
        this.client = client;
        this.scheduler = scheduler;
        this.onMuted = onMuted;
        executor = new KeyedExecutor<>(scheduler);
    }

    void start() {
        database.list(row -> new RoomId(row.text("room_id")), "SELECT room_id FROM matrix_muted_room")
                .forEach(this::scheduleRecheck);
    }

    private void scheduleRecheck(RoomId room) {
        if (recheckScheduled.add(room)) {
            scheduler.after(CHECKED_EVERY, () -> {
                recheckScheduled.remove(room);
                if (contains(room)) {
                    scheduleRecheck(room);
                    checkSoon(room);
                }
            });
        }
    }

    /** Finds out whether the bot is muted, and records the answer. It may call the homeserver, so it is not for a transaction. */
    public boolean check(RoomId room) {
        Optional<Mute> mute = client.mute(room);
        mute.ifPresentOrElse(found -> add(room, found), () -> remove(room));
        return mute.isPresent();
    }

    /** Checks in the background, and only once. */
    public void checkSoon(RoomId room) {
        executor.run(room, () -> {
            try {
                check(room);
            } catch (MatrixException e) {
                LOG.debug("The power levels of room {} could not be read: {}", room, e.getMessage());
            }
        });
    }

    private void add(RoomId room, Mute mute) {
        String label = room.withName(client.roomName(room).orElse(""));
        database.atomically(() -> {
            if (!contains(room)) {
                database.update("INSERT INTO matrix_muted_room (room_id, label) VALUES (?, ?)", room.value(), label);
                LOG.warn(
                        "The bot may not speak in room {}, so it runs no prompt there. Raise its power level from {} to {}",
                        room,
                        mute.level(),
                        mute.needed());
            }
            onMuted.accept(room);
        });
        scheduleRecheck(room);
    }

    private void remove(RoomId room) {
        if (database.update("DELETE FROM matrix_muted_room WHERE room_id = ?", room.value()) > 0) {
            LOG.info("Room {} no longer mutes the bot", room);
            outbox.wakeSender(room);
        }
    }

    /** As last found, without asking the homeserver. */
    public boolean contains(RoomId room) {
        return database.count("FROM matrix_muted_room WHERE room_id = ?", room.value()) > 0;
    }

    /** Each room's name and id. */
    public List<String> labels() {
        return database.list(row -> row.text("label"), "SELECT label FROM matrix_muted_room ORDER BY label");
    }
}
