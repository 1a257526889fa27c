package ocbridge.matrix.trixnity

import kotlinx.serialization.json.JsonArray
import kotlinx.serialization.json.JsonObject
import kotlinx.serialization.json.JsonPrimitive
import ocbridge.matrix.client.MatrixException
import ocbridge.matrix.client.UserId
import java.util.Collections

/** Who is in each room, asked of the homeserver and kept until a sync shows a change. */
internal class Members(
    private val homeserver: Homeserver,
) {
    private val cache = RoomCache<Map<UserId, String?>> { it.text("type") == "m.room.member" }

    suspend fun of(room: String): Set<UserId> = Collections.unmodifiableSet(displayNames(room).keys)

    suspend fun displayName(
        room: String,
        user: UserId,
    ): String? = displayNames(room)[user]?.trim()?.ifEmpty { null }

    private suspend fun displayNames(room: String): Map<UserId, String?> {
        val slot = cache.slot(room)
        return slot.get() ?: fetch(room).also(slot::set)
    }

    fun forgetChanged(sync: JsonObject) = cache.forgetChanged(sync)

    suspend fun leave(room: String) {
        try {
            homeserver.post("rooms", room, "leave")
        } catch (refusal: MatrixException.Refused) {
            if (!homeserver.isOutOf(room)) throw refusal
        }
        cache.forget(room)
    }

    private suspend fun fetch(room: String): Map<UserId, String?> {
        val joined =
            homeserver.get("rooms", room, "joined_members")["joined"] as? JsonObject
                ?: throw unavailable("the homeserver gave no list of members")
        return joined.keys.associate { UserId(it) to joined.at(it).text("display_name") }
    }
}

internal suspend fun Homeserver.isOutOf(room: String): Boolean {
    val joined = get("joined_rooms")["joined_rooms"] as? JsonArray
    return joined != null && JsonPrimitive(room) !in joined
}
