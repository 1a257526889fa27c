package ocbridge.matrix.trixnity

import kotlinx.serialization.json.JsonObject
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

    /** A server may bundle no edit, or an invalid one, and may lack the route that lists them. So both are read. */
    suspend fun edits(original: RoomEvent): List<RoomEvent> {
        val bundled = parseObject(original.json)?.at("unsigned", "m.relations", REPLACE)
        return (listedEdits(original) + listOfNotNull(bundled))
            .mapNotNull { eventOf(original.room.value, it) }
            .distinctBy { it.id }
    }

    /** The newest come first. Anyone in the room can add to the list, so only its sender's are kept. */
    private suspend fun listedEdits(original: RoomEvent): List<JsonObject> {
        val path = arrayOf("rooms", original.room.value, "relations", original.id.value, REPLACE)
        val edits = mutableListOf<JsonObject>()
        var from: String? = null
        repeat(MAX_PAGES) {
            val page =
                try {
                    homeserver.getV1(*path, query = mapOf("limit" to "$PAGE_SIZE", "from" to from))
                } catch (_: MatrixException.Refused) {
                    NO_FIELDS
                }
            edits += page.objects("chunk").filter { it.text("sender") == original.sender.value }
            from = page.text("next_batch")?.takeIf { it != from } ?: return edits
        }
        return edits
    }

    private companion object {
        const val REPLACE = "m.replace"
        const val PAGE_SIZE = 100
        const val MAX_PAGES = 5
    }
}
