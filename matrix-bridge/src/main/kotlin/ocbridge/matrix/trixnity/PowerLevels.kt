package ocbridge.matrix.trixnity

import kotlinx.serialization.json.JsonArray
import kotlinx.serialization.json.JsonObject
import kotlinx.serialization.json.JsonPrimitive
import ocbridge.matrix.client.MatrixException
import ocbridge.matrix.client.Mute

/** Works out from a room's current state whether the bot may send messages. It needs neither a sync nor the store. */
internal class PowerLevels(
    private val homeserver: Homeserver,
    private val bot: String,
) {
    /** Null if it may, which mostly takes one call. */
    suspend fun mute(room: String): Mute? {
        val levels = homeserver.stateOf(room, "m.room.power_levels") ?: return null
        val level = levels.at("users").level(bot) ?: levels.level("users_default") ?: 0

        fun neededFor(type: String) = levels.at("events").level(type) ?: levels.level("events_default") ?: 0

        if (level >= maxOf(neededFor(PLAIN), neededFor(ENCRYPTED))) return null
        // The homeserver sees only the outer type of an encrypted message.
        val needed = neededFor(if (homeserver.stateOf(room, "m.room.encryption") == null) PLAIN else ENCRYPTED)
        return if (level >= needed || isPrivilegedCreator(room) || isUpgradedOrLeft(room)) null else Mute(level, needed)
    }

    /** From room version 12 on, creators outrank everyone and are not listed in the power levels. */
    private suspend fun isPrivilegedCreator(room: String): Boolean {
        val answer = homeserver.stateOf(room, "m.room.create", format = "event") ?: return false
        // A server that does not know the format gives the content alone.
        val content = answer["content"] as? JsonObject ?: answer
        val version = content.text("room_version")?.toIntOrNull() ?: return false
        val additional = (content["additional_creators"] as? JsonArray).orEmpty()
        return version >= FIRST_WITH_PRIVILEGED_CREATORS &&
            (answer.text("sender") == bot || JsonPrimitive(bot) in additional)
    }

    /** An upgrade mutes the old room for good, and a room that was left keeps the state that it had then. */
    private suspend fun isUpgradedOrLeft(room: String): Boolean =
        homeserver.stateOf(room, "m.room.tombstone")?.text("replacement_room") != null || homeserver.isOutOf(room)

    /** Older room versions allow a level to be a string, or to have a fraction. */
    private fun JsonObject.level(name: String): Long? =
        (this[name] as? JsonPrimitive)?.content?.toDoubleOrNull()?.toLong()

    private companion object {
        const val PLAIN = "m.room.message"
        const val ENCRYPTED = "m.room.encrypted"
        const val FIRST_WITH_PRIVILEGED_CREATORS = 12
    }
}

/** Null if the room has no such state, or the bot may not see it. */
internal suspend fun Homeserver.stateOf(
    room: String,
    type: String,
    format: String? = null,
): JsonObject? =
    try {
        get("rooms", room, "state", type, "", query = mapOf("format" to format))
    } catch (_: MatrixException.Refused) {
        null
    }
