package ocbridge.matrix.trixnity

import de.connect2x.trixnity.core.model.RoomId
import de.connect2x.trixnity.core.model.keys.EncryptionAlgorithm
import kotlinx.coroutines.sync.Mutex
import kotlinx.coroutines.sync.withLock
import kotlinx.serialization.json.JsonObject
import ocbridge.matrix.client.EventId
import ocbridge.matrix.client.MatrixException
import ocbridge.matrix.client.TransactionId
import java.util.concurrent.ConcurrentHashMap
import kotlin.time.Duration.Companion.seconds

internal class MessageSender(
    private val homeserver: Homeserver,
    private val rooms: RoomStates,
    private val megolm: Megolm,
) {
    /** One send at a time per room: Trixnity's store reruns concurrent updates of a room's session. */
    private val roomLocks = ConcurrentHashMap<RoomId, Mutex>()

    suspend fun send(
        room: RoomId,
        content: String,
        transaction: TransactionId,
    ): EventId {
        val clear = parse(content)
        return roomLocks.computeIfAbsent(room) { Mutex() }.withLock {
            requireJoined(room)
            val encryption = rooms.encryption(room)
            val (type, body) =
                when (encryption?.algorithm) {
                    null -> MESSAGE to clear
                    EncryptionAlgorithm.Megolm -> "m.room.encrypted" to megolm.encrypt(room, encryption, MESSAGE, clear)
                    else -> throw MatrixException.Refused("$room is encrypted, but not with Megolm", null)
                }
            put(room, type, transaction, body)
        }
    }

    suspend fun react(
        room: RoomId,
        content: String,
        transaction: TransactionId,
    ): EventId = put(room, "m.reaction", transaction, parse(content))

    private fun parse(content: String): JsonObject =
        parseObject(content) ?: throw MatrixException.Refused("the content is not a JSON object", null)

    private suspend fun put(
        room: RoomId,
        type: String,
        transaction: TransactionId,
        body: JsonObject,
    ): EventId {
        val answer = homeserver.put("rooms", room.full, "send", type, transaction.value, body = body)
        return EventId(answer.text("event_id") ?: throw unavailable("the homeserver gave no event id"))
    }

    suspend fun isEncrypted(room: RoomId): Boolean {
        requireJoined(room)
        return rooms.encryption(room) != null
    }

    /** Just after a join, the sync that tells whether the room is encrypted is still on its way. */
    private suspend fun requireJoined(room: RoomId) {
        if (rooms.isJoined(room)) return
        if (homeserver.isOutOf(room.full)) throw MatrixException.Refused("the bot is not in $room", null)
        within(STATE_LIMIT, "learning the state of $room") { rooms.awaitJoined(room) }
    }

    private companion object {
        const val MESSAGE = "m.room.message"
        val STATE_LIMIT = 5.seconds
    }
}
