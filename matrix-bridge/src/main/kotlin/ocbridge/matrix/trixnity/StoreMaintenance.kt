package ocbridge.matrix.trixnity

import de.connect2x.trixnity.core.model.RoomId
import java.time.Duration
import java.time.InstantSource

/** Keeps Trixnity's store bounded, and notices when a write to it has failed. */
internal class StoreMaintenance(
    device: Device,
    private val clock: InstantSource,
) {
    private val connection = device.connection
    private val store = device.store
    private val rooms = RoomStates(device)

    /** Not at once: after a long absence, the backlog needs its old keys. */
    private var nextPruning = clock.instant() + PRUNING_PERIOD

    /** Trixnity swallows some failed writes. Its caches are then ahead of the file, and only reopening fixes that. */
    val hasFailed get() = store.hasFailed

    suspend fun run() {
        store.afterSync()
        if (clock.instant() < nextPruning) return
        nextPruning = clock.instant() + PRUNING_PERIOD
        val now = clock.millis()
        for (key in keysUnusedSince(now - KEY_RETENTION.toMillis())) {
            val rotation = rooms.encryption(RoomId(key.room))?.rotationPeriodMs ?: 0
            if (now - KEY_RETENTION.toMillis() - key.lastUsed > rotation) forget(key)
        }
    }

    private class RoomKey(
        val session: String,
        val room: String,
        val lastUsed: Long,
    )

    private fun keysUnusedSince(millis: Long): List<RoomKey> =
        connection.prepareStatement(UNUSED_KEYS).use { query ->
            query.setLong(1, millis)
            val rows = query.executeQuery()
            buildList { while (rows.next()) add(RoomKey(rows.getString(1), rows.getString(2), rows.getLong(3))) }
        }

    /** The key goes first: its message indexes are what stops a replay for as long as it can decrypt one. */
    private fun forget(key: RoomKey) {
        for (table in listOf("inbound_megolm_session", "inbound_megolm_message_index")) {
            connection.prepareStatement("DELETE FROM $table WHERE session_id = ? AND room_id = ?").use {
                it.setString(1, key.session)
                it.setString(2, key.room)
                it.executeUpdate()
            }
        }
    }

    private companion object {
        val PRUNING_PERIOD: Duration = Duration.ofHours(1)

        /** Counted from when the room's own rotation period has retired the key. */
        val KEY_RETENTION: Duration = Duration.ofDays(90)

        const val UNUSED_KEYS =
            "SELECT session_id, room_id, MAX(origin_timestamp) AS used FROM inbound_megolm_message_index " +
                "GROUP BY session_id, room_id HAVING MAX(origin_timestamp) < ? ORDER BY used LIMIT 500"
    }
}
