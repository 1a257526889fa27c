package ocbridge.matrix.trixnity

import de.connect2x.trixnity.core.model.EventId
import de.connect2x.trixnity.core.model.RoomId
import de.connect2x.trixnity.core.model.UserId
import de.connect2x.trixnity.core.model.events.ClientEvent.RoomEvent.MessageEvent
import de.connect2x.trixnity.core.model.events.m.room.EncryptedMessageEventContent.MegolmEncryptedMessageEventContent
import de.connect2x.trixnity.core.model.keys.EncryptionAlgorithm
import de.connect2x.trixnity.core.model.keys.MegolmMessageValue
import de.connect2x.trixnity.crypto.olm.OlmEncryptionService.DecryptMegolmError
import de.connect2x.trixnity.crypto.olm.OlmStore
import kotlinx.serialization.json.JsonObject
import ocbridge.matrix.client.Reading
import ocbridge.matrix.client.Reading.Origin
import ocbridge.matrix.client.RoomEvent
import java.sql.SQLException

internal class EventReader(
    device: Device,
    private val rooms: RoomStates,
    private val megolm: Megolm,
) {
    private val store = device.trixnity.di.get<OlmStore>()
    private val senders = SenderDevices(device)

    suspend fun read(event: RoomEvent): Reading {
        val wire = parseObject(event.json) ?: return Reading.Broken("the event is not a JSON object")
        val type = wire.text("type") ?: return Reading.Broken("the event has no type")
        if (type == "m.room.encrypted") return decrypt(event, wire)
        val room = RoomId(event.room.value)
        // Not a failure to retry for ever: a new device never learns the state of a room that the bot has left.
        if (!rooms.isKnown(room)) return Reading.KeyMissing()
        val origin = if (rooms.encryption(room) == null) Origin.PLAIN_ROOM else Origin.PLAINTEXT_IN_ENCRYPTED_ROOM
        return Reading.Clear(type, wire.at("content").toString(), origin)
    }

    private suspend fun decrypt(
        event: RoomEvent,
        wire: JsonObject,
    ): Reading {
        val outer = wire.at("content")
        val ciphertext = outer.text("ciphertext")
        val sessionId = outer.text("session_id")
        if (outer.text("algorithm") != EncryptionAlgorithm.Megolm.name || ciphertext == null || sessionId == null) {
            return Reading.Broken("the event is redacted, or not encrypted with Megolm")
        }
        val room = RoomId(event.room.value)
        val sender = UserId(event.sender.value)
        val session = store.getInboundMegolmSession(sessionId, room) ?: return Reading.KeyMissing()
        val sealed = MegolmEncryptedMessageEventContent(MegolmMessageValue(ciphertext), sessionId = sessionId)
        val sentAt = wire.number("origin_server_ts") ?: 0
        val clear =
            megolm
                .decrypt(MessageEvent(sealed, EventId(event.id.value), sender, room, sentAt))
                .getOrElse { return readingOf(it) }
        val origin = senders.originOf(session, sender) ?: return Reading.KeyMissing()
        // A relation inside the ciphertext wins: the homeserver can rewrite the one outside.
        return Reading.Clear(clear.eventType, JsonObject(outer.only("m.relates_to") + clear.raw).toString(), origin)
    }

    private fun readingOf(failure: Throwable): Reading =
        when (failure) {
            is DecryptMegolmError.MegolmKeyNotFound, is DecryptMegolmError.MegolmKeyUnknownMessageIndex -> {
                Reading
                    .KeyMissing()
            }

            is DecryptMegolmError.ValidationFailed -> {
                Reading.Broken("the ciphertext is a replay of another event")
            }

            // A local failure, which says nothing about the event.
            is SQLException, is OutOfMemoryError -> {
                throw failure
            }

            else -> {
                Reading.Broken("the ciphertext or what it holds is malformed")
            }
        }
}
