package ocbridge.matrix.trixnity

import kotlinx.serialization.json.JsonObject
import ocbridge.matrix.client.Mute

/** Spares each prompt a call for the power levels. Only "may speak" is kept, so a mute is always read anew. */
internal class Mutes(
    private val levels: PowerLevels,
) {
    private val maySpeak = RoomCache<Boolean> { "state_key" in it || it.text("type") == "m.room.redaction" }

    suspend fun of(room: String): Mute? {
        val slot = maySpeak.slot(room)
        return if (slot.get() == true) null else levels.mute(room).also { slot.set(it == null) }
    }

    /** A refusal may come before the sync that explains it. */
    fun sendRefused(room: String) = maySpeak.forget(room)

    fun forgetChanged(sync: JsonObject) = maySpeak.forgetChanged(sync)
}
