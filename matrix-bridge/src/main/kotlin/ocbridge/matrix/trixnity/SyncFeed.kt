package ocbridge.matrix.trixnity

import de.connect2x.trixnity.client.store.AccountStore
import de.connect2x.trixnity.client.store.OlmCryptoStore
import de.connect2x.trixnity.client.store.RoomStore
import de.connect2x.trixnity.clientserverapi.client.SyncEvents
import de.connect2x.trixnity.clientserverapi.model.sync.Sync
import de.connect2x.trixnity.clientserverapi.model.sync.Sync.Response.Rooms
import de.connect2x.trixnity.core.model.EventId
import de.connect2x.trixnity.core.model.RoomId
import de.connect2x.trixnity.core.model.UserId
import de.connect2x.trixnity.core.model.events.ClientEvent.RoomEvent.StateEvent
import de.connect2x.trixnity.core.model.events.ClientEvent.ToDeviceEvent
import de.connect2x.trixnity.core.model.events.StateEventContent
import de.connect2x.trixnity.core.model.events.m.room.EncryptedToDeviceEventContent.OlmEncryptedToDeviceEventContent
import de.connect2x.trixnity.core.model.events.m.room.EncryptionEventContent
import de.connect2x.trixnity.core.model.events.m.room.HistoryVisibilityEventContent
import de.connect2x.trixnity.core.model.events.m.room.HistoryVisibilityEventContent.HistoryVisibility
import de.connect2x.trixnity.core.model.events.m.room.MemberEventContent
import de.connect2x.trixnity.core.model.events.m.room.Membership
import de.connect2x.trixnity.core.model.events.m.room.NameEventContent
import de.connect2x.trixnity.core.model.keys.EncryptionAlgorithm
import de.connect2x.trixnity.crypto.olm.OlmDecrypter
import kotlinx.coroutines.currentCoroutineContext
import kotlinx.coroutines.ensureActive
import kotlinx.serialization.json.JsonObject
import kotlinx.serialization.json.decodeFromJsonElement
import org.slf4j.LoggerFactory

private val log = LoggerFactory.getLogger(SyncFeed::class.java)

/**
 * Hands Trixnity the part of each sync that encryption needs, rebuilt field by field. Left to itself it would take a
 * malformed `m.room.encryption` for none, and believe the member list that an inviter claims.
 */
internal class SyncFeed(
    device: Device,
) {
    private val trixnity = device.trixnity
    private val json = trixnity.api.json
    private val accounts = trixnity.di.get<AccountStore>()
    private var lastKeyCounts: JsonObject? = null

    /** Null while the store is new. */
    suspend fun position(): String? = accounts.getAccount()?.syncBatchToken

    suspend fun moveTo(position: String) = accounts.updateAccount { it?.copy(syncBatchToken = position) }

    suspend fun apply(sync: JsonObject) {
        applyState(sync)
        sync.at("rooms", "leave").keys.forEach { leave(RoomId(it)) }
        sync.at("to_device").objects("events").forEach { takeKey(it) }
        topUpOneTimeKeys(sync)
    }

    private suspend fun applyState(sync: JsonObject) {
        val joined = sync.at("rooms", "join")
        val changedRooms =
            joined.keys
                .associate { RoomId(it) to stateOf(RoomId(it), joined.at(it)) }
                .filterValues { it.isNotEmpty() }
                .mapValues { Rooms.JoinedRoom(state = Rooms.State(it.value)) }
        val devices = json.decodeFromJsonElement<Sync.Response.DeviceLists>(sync.at("device_lists"))
        if (changedRooms.isEmpty() && devices.changed.isNullOrEmpty() && devices.left.isNullOrEmpty()) return
        emit(Sync.Response("", room = Rooms(join = Rooms.RoomMap(changedRooms)), deviceLists = devices))
    }

    private fun stateOf(
        room: RoomId,
        changes: JsonObject,
    ): List<StateEvent<*>> =
        (changes.at("state").objects("events") + changes.at("timeline").objects("events"))
            .associateBy { it.text("type") to it.text("state_key") }
            .values
            .mapNotNull { event ->
                val stateKey = event.text("state_key") ?: return@mapNotNull null
                val content = contentOf(event.text("type"), stateKey, event.at("content")) ?: return@mapNotNull null
                val id = EventId(event.text("event_id").orEmpty())
                StateEvent(content, id, UserId(event.text("sender").orEmpty()), room, 0, stateKey = stateKey)
            }

    /** A value that cannot be read becomes the one that shares least. */
    private fun contentOf(
        type: String?,
        stateKey: String,
        content: JsonObject,
    ): StateEventContent? =
        when {
            type == "m.room.member" -> {
                MemberEventContent(membership = read(content, "membership") ?: Membership.LEAVE)
            }

            stateKey.isNotEmpty() -> {
                null
            }

            type == "m.room.encryption" -> {
                EncryptionEventContent(
                    rotationPeriodMs = content.number("rotation_period_ms"),
                    rotationPeriodMsgs = content.number("rotation_period_msgs"),
                    algorithm = read(content, "algorithm") ?: EncryptionAlgorithm.Megolm,
                )
            }

            type == "m.room.history_visibility" -> {
                HistoryVisibilityEventContent(read(content, "history_visibility") ?: HistoryVisibility.JOINED)
            }

            type == "m.room.name" -> {
                NameEventContent(content.text("name").orEmpty())
            }

            else -> {
                null
            }
        }

    private suspend fun leave(room: RoomId) {
        trixnity.di.get<RoomStore>().update(room) { it?.copy(membership = Membership.LEAVE) }
        trixnity.di.get<OlmCryptoStore>().updateOutboundMegolmSession(room) { null }
    }

    /** Any stranger can send the device an event, so one that fails must not hold up the sync. */
    private suspend fun takeKey(event: JsonObject) {
        if (event.text("type") != "m.room.encrypted") return
        val sender = UserId(event.text("sender") ?: return)
        val content = read<OlmEncryptedToDeviceEventContent>(event, "content") ?: return
        try {
            trixnity.di.get<OlmDecrypter>().handleOlmEvents(listOf(ToDeviceEvent(content, sender)))
        } catch (failure: Exception) {
            currentCoroutineContext().ensureActive()
            log.warn("Dropped a key from {}: {}", sender, failure.summary())
        }
    }

    /** Trixnity rewrites its account at every count it is told, so a quiet sync tells it none. */
    private suspend fun topUpOneTimeKeys(sync: JsonObject) {
        val counts = sync.only(ONE_TIME_KEYS, FALLBACK_KEYS)
        if (counts == lastKeyCounts && sync.at("to_device").objects("events").isEmpty()) return
        emit(
            Sync.Response(
                "",
                oneTimeKeysCount = read(counts, ONE_TIME_KEYS) ?: emptyMap(),
                unusedFallbackKeyTypes = read(counts, FALLBACK_KEYS),
            ),
        )
        lastKeyCounts = counts
    }

    private suspend fun emit(response: Sync.Response) = trixnity.api.sync.emit(SyncEvents(response))

    private inline fun <reified T> read(
        parent: JsonObject,
        name: String,
    ): T? = parent[name]?.let { runCatching { json.decodeFromJsonElement<T>(it) }.getOrNull() }

    private companion object {
        const val ONE_TIME_KEYS = "device_one_time_keys_count"
        const val FALLBACK_KEYS = "device_unused_fallback_key_types"
    }
}
