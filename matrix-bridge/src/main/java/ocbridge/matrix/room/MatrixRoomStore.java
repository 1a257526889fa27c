package ocbridge.matrix.room;

import java.util.Optional;
import ocbridge.common.storage.Database;
import ocbridge.matrix.client.RoomId;

/** The {@code matrix_room} table. */
public record MatrixRoomStore(Database database) {
    boolean listensToAll(RoomId room) {
        return database.count("FROM matrix_room WHERE room_id = ? AND listens_to_all", room.value()) > 0;
    }

    void setListensToAll(RoomId room, boolean all) {
        ensure(room);
        database.update("UPDATE matrix_room SET listens_to_all = ? WHERE room_id = ?", all, room.value());
    }

    void setSuccessor(RoomId room, RoomId successor) {
        database.atomically(() -> {
            ensure(room);
            database.update("UPDATE matrix_room SET successor = ? WHERE room_id = ?", successor.value(), room.value());
        });
    }

    Optional<RoomId> predecessor(RoomId room) {
        return database.find(
                row -> new RoomId(row.text("room_id")),
                "SELECT room_id FROM matrix_room WHERE successor = ?",
                room.value());
    }

    void forget(RoomId room) {
        database.update("DELETE FROM matrix_room WHERE room_id = ?", room.value());
    }

    private void ensure(RoomId room) {
        if (database.count("FROM matrix_room WHERE room_id = ?", room.value()) == 0) {
            database.update("INSERT INTO matrix_room (room_id) VALUES (?)", room.value());
        }
    }
}
