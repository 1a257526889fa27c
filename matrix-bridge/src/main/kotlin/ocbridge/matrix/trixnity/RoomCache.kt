package ocbridge.matrix.trixnity

import kotlinx.serialization.json.JsonObject
import kotlinx.serialization.json.JsonPrimitive
import java.util.concurrent.ConcurrentHashMap
import java.util.concurrent.atomic.AtomicReference

/** One answer of the homeserver for each room, kept until a sync shows an event that [mayChange] it, or a gap. */
internal class RoomCache<T : Any>(
    private val mayChange: (JsonObject) -> Boolean,
) {
    private val slots = ConcurrentHashMap<String, AtomicReference<T?>>()

    /** Take it before fetching. A change removes the slot, so a fetch that began earlier cannot leave a stale answer. */
    fun slot(room: String): AtomicReference<T?> = slots.computeIfAbsent(room) { AtomicReference() }

    fun forget(room: String) {
        slots.remove(room)
    }

    fun forgetChanged(sync: JsonObject) {
        val joined = sync.at("rooms", "join")
        (joined.keys.filter { isChanged(joined.at(it)) } + sync.at("rooms", "leave").keys).forEach(::forget)
    }

    private fun isChanged(changes: JsonObject): Boolean =
        changes.at("timeline")["limited"] == JsonPrimitive(true) ||
            (changes.at("state").objects("events") + changes.at("timeline").objects("events")).any(mayChange)
}
