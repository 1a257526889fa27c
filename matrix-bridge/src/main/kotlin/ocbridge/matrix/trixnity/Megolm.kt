package ocbridge.matrix.trixnity

import de.connect2x.trixnity.clientserverapi.model.key.ClaimKeys
import de.connect2x.trixnity.core.model.RoomId
import de.connect2x.trixnity.core.model.UserId
import de.connect2x.trixnity.core.model.events.ClientEvent.RoomEvent
import de.connect2x.trixnity.core.model.events.ToDeviceEventContent
import de.connect2x.trixnity.core.model.events.UnknownEventContent
import de.connect2x.trixnity.core.model.events.block.EventContentBlocks
import de.connect2x.trixnity.core.model.events.m.room.EncryptedMessageEventContent.MegolmEncryptedMessageEventContent
import de.connect2x.trixnity.core.model.events.m.room.EncryptedToDeviceEventContent.OlmEncryptedToDeviceEventContent
import de.connect2x.trixnity.core.model.events.m.room.EncryptionEventContent
import de.connect2x.trixnity.core.model.keys.KeyAlgorithm
import de.connect2x.trixnity.core.serialization.createMatrixEventJson
import de.connect2x.trixnity.core.serialization.events.EventContentSerializerMappings
import de.connect2x.trixnity.core.serialization.events.MessageEventContentSerializerMapping
import de.connect2x.trixnity.crypto.olm.OlmEncryptionServiceImpl
import de.connect2x.trixnity.crypto.olm.OlmEncryptionServiceRequestHandler
import de.connect2x.trixnity.crypto.olm.OlmStore
import de.connect2x.trixnity.crypto.olm.StoredOutboundMegolmSession
import de.connect2x.trixnity.crypto.olm.getDeviceKeys
import de.connect2x.trixnity.crypto.olm.membershipsAllowedToReceiveKey
import kotlinx.serialization.json.JsonObject
import kotlinx.serialization.json.encodeToJsonElement
import kotlinx.serialization.json.jsonObject
import java.util.UUID
import kotlin.time.Clock
import kotlin.time.Duration.Companion.days
import kotlin.time.Duration.Companion.milliseconds

/** Trixnity's room encryption, on content that stays plain JSON. */
internal class Megolm(
    device: Device,
    private val homeserver: Homeserver,
) {
    private val di = device.trixnity.di
    private val store = di.get<OlmStore>()

    /** Has no message types registered, so it keeps every field of every message. */
    private val json =
        createMatrixEventJson(
            object : EventContentSerializerMappings by di.get<EventContentSerializerMappings>() {
                override val message = emptySet<MessageEventContentSerializerMapping>()
            },
        )

    /** Refuses a ciphertext that came before under another event id, and never waits for a key. */
    suspend fun decrypt(event: RoomEvent<MegolmEncryptedMessageEventContent>): Result<UnknownEventContent> =
        service(store, di.get()).decryptMegolm(event).map { it.content as UnknownEventContent }

    /** Shares the room key with whoever lacks it, and returns the content of an `m.room.encrypted` event. */
    suspend fun encrypt(
        room: RoomId,
        settings: EncryptionEventContent,
        type: String,
        content: JsonObject,
    ): JsonObject {
        val sharing = KeySharing(room, settings, recipients(room))
        val clear = UnknownEventContent(content, EventContentBlocks(), type)
        // No periods: Trixnity would rotate without resetting its counters, and so at every message from then on.
        val sealed = service(sharing, sharing).encryptMegolm(clear, room, EncryptionEventContent()).getOrThrow()
        return JsonObject(json.encodeToJsonElement(sealed).jsonObject + content.only("m.relates_to"))
    }

    /** Waits for the device lists that are being refreshed, so that a brand-new device gets this message too. */
    private suspend fun recipients(room: RoomId): Map<UserId, Set<String>> =
        store
            .getDeviceKeys(
                room,
                store.getHistoryVisibility(room).membershipsAllowedToReceiveKey,
            ).mapValues { it.value.keys }

    private fun service(
        store: OlmStore,
        requests: OlmEncryptionServiceRequestHandler,
    ) = OlmEncryptionServiceImpl(di.get(), json, store, requests, di.get(), di.get(), di.get())

    /**
     * Watches one encryption. Trixnity swallows a failed key claim and records that the device has the room key,
     * which leaves it unable to read the whole session. Here the devices that lack it are saved as such.
     */
    private inner class KeySharing(
        private val room: RoomId,
        private val settings: EncryptionEventContent,
        private val recipients: Map<UserId, Set<String>>,
    ) : OlmStore by store,
        OlmEncryptionServiceRequestHandler {
        private var claimFailure: Throwable? = null

        /** Their homeserver is down, or they are out of one-time keys. They must not silence the room. */
        private val unreached = mutableMapOf<UserId, Set<String>>()

        override suspend fun updateOutboundMegolmSession(
            roomId: RoomId,
            updater: suspend (StoredOutboundMegolmSession?) -> StoredOutboundMegolmSession?,
        ) = store.updateOutboundMegolmSession(roomId) { old ->
            unreached.clear()
            val new = updater(old?.takeUnless(::needsRotation))
            claimFailure?.let { throw it }
            if (recipients(room) != recipients) throw unavailable("the devices in $room changed during encryption")
            new?.copy(newDevices = unreached.toMap())
        }

        override suspend fun claimKeys(
            oneTimeKeys: Map<UserId, Map<String, KeyAlgorithm>>,
        ): Result<ClaimKeys.Response> {
            claimFailure?.let { return Result.failure(it) }
            return runCatching {
                val request = json.encodeToJsonElement(ClaimKeys.Request(oneTimeKeys, REMOTE_CLAIM_MILLIS)).jsonObject
                val answer = homeserver.post("keys", "claim", body = request)
                json.decodeFromJsonElement(
                    ClaimKeys.Response.serializer(),
                    JsonObject(mapOf("failures" to NO_FIELDS) + answer),
                )
            }.onFailure { claimFailure = it }.onSuccess { answer ->
                oneTimeKeys.forEach { (user, devices) ->
                    val keyless = devices.keys.filter { answer.oneTimeKeys[user]?.get(it).isNullOrEmpty() }
                    if (keyless.isNotEmpty()) unreached.merge(user, keyless.toSet()) { old, new -> old + new }
                }
            }
        }

        override suspend fun sendToDevice(events: Map<UserId, Map<String, ToDeviceEventContent>>): Result<Unit> =
            runCatching {
                val messages =
                    events.entries.associate { (user, devices) ->
                        user.full to
                            JsonObject(
                                devices.mapValues {
                                    json.encodeToJsonElement(
                                        it.value as OlmEncryptedToDeviceEventContent,
                                    )
                                },
                            )
                    }
                val body = JsonObject(mapOf("messages" to JsonObject(messages)))
                homeserver.put("sendToDevice", "m.room.encrypted", UUID.randomUUID().toString(), body = body)
            }

        private fun needsRotation(session: StoredOutboundMegolmSession): Boolean =
            session.encryptedMessageCount >= (settings.rotationPeriodMsgs ?: DEFAULT_SESSION_MESSAGES) ||
                Clock.System.now() - session.createdAt >=
                (settings.rotationPeriodMs?.milliseconds ?: DEFAULT_SESSION_AGE)
    }

    private companion object {
        const val REMOTE_CLAIM_MILLIS = 3000L
        const val DEFAULT_SESSION_MESSAGES = 100L
        val DEFAULT_SESSION_AGE = 7.days
    }
}
