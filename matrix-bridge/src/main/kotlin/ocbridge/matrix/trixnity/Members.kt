package ocbridge.matrix.trixnity

import kotlinx.serialization.json.JsonArray
import kotlinx.serialization.json.JsonObject
import kotlinx.serialization.json.JsonPrimitive
import ocbridge.matrix.client.MatrixException
import ocbridge.matrix.client.UserId
import java.util.Collections
import java.util.concurrent.ConcurrentHashMap
import java.util.concurrent.atomic.AtomicReference

/** Who is in each room, asked of the homeserver and kept until a sync shows a change. */
internal class Members(
    private val homeserver: Homeserver,
) {
    /** A change removes the room's slot, so a fetch that began before it cannot cache a stale list. */
    private val slots = ConcurrentHashMap<String, AtomicReference<Map<UserId, String?>?>>()

    suspend fun of(room: String): Set<UserId> = Collections.unmodifiableSet(displayNames(room).keys)

    suspend fun displayName(
        room: String,
        user: UserId,
    ): String? = displayNames(room)[user]?.trim()?.ifEmpty { null }

    private suspend fun displayNames(room: String): Map<UserId, String?> {
        val slot = slots.computeIfAbsent(room) { AtomicReference() }
        return slot.get() ?: fetch(room).also(slot::set)
    }

    fun forgetChanged(sync: JsonObject) {
        val joined = sync.at("rooms", "join")
        val changed = joined.keys.filter { mayChangeMembers(joined.at(it)) } + sync.at("rooms", "leave").keys
        changed.forEach { slots.remove(it) }
    }

    suspend fun leave(room: String) {
        try {
            homeserver.post("rooms", room, "leave")
        } catch (refusal: MatrixException.Refused) {
            if (!homeserver.isOutOf(room)) throw refusal
        }
        slots.remove(room)
    }

    private suspend fun fetch(room: String): Map<UserId, String?> {
        val joined =
            homeserver.get("rooms", room, "joined_members")["joined"] as? JsonObject
                ?: throw unavailable("the homeserver gave no list of members")
        return joined.keys.associate { UserId(it) to joined.at(it).text("display_name") }
    }

    private fun mayChangeMembers(changes: JsonObject): Boolean =
        changes.at("timeline")["limited"] == JsonPrimitive(true) ||
            (changes.at("state").objects("events") + changes.at("timeline").objects("events"))
                .any { it.text("type") == "m.room.member" }
}

internal suspend fun Homeserver.isOutOf(room: String): Boolean {
    val joined = get("joined_rooms")["joined_rooms"] as? JsonArray
    return joined != null && JsonPrimitive(room) !in joined
}
