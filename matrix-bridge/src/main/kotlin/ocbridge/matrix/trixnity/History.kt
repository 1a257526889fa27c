package ocbridge.matrix.trixnity

import ocbridge.matrix.client.EventId
import ocbridge.matrix.client.MatrixException
import ocbridge.matrix.client.RoomEvent
import ocbridge.matrix.client.RoomId

/** Earlier events, such as the one that a message replies to. */
internal class History(
    private val homeserver: Homeserver,
) {
    suspend fun event(
        room: RoomId,
        id: EventId,
    ): RoomEvent? {
        // The id comes from a message, and one such as ".." would change the path.
        if (!id.value.startsWith('$')) return null
        return try {
            eventOf(room.value, homeserver.get("rooms", room.value, "event", id.value))?.takeIf { it.id == id }
        } catch (_: MatrixException.Refused) {
            null
        }
    }
}
