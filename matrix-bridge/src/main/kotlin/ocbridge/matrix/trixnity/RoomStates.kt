package ocbridge.matrix.trixnity

import de.connect2x.trixnity.client.store.RoomStateStore
import de.connect2x.trixnity.client.store.RoomStore
import de.connect2x.trixnity.client.store.getByStateKey
import de.connect2x.trixnity.core.model.RoomId
import de.connect2x.trixnity.core.model.events.m.room.EncryptionEventContent
import de.connect2x.trixnity.core.model.events.m.room.Membership
import de.connect2x.trixnity.core.model.events.m.room.NameEventContent
import kotlinx.coroutines.flow.first

/** What the sync has told of each room so far. */
internal class RoomStates(
    device: Device,
) {
    private val rooms = device.trixnity.di.get<RoomStore>()
    private val state = device.trixnity.di.get<RoomStateStore>()

    /** A room is listed only after its state is stored. */
    suspend fun isKnown(room: RoomId): Boolean = rooms.get(room).first() != null

    suspend fun isJoined(room: RoomId): Boolean = rooms.get(room).first()?.membership == Membership.JOIN

    suspend fun awaitJoined(room: RoomId) {
        rooms.get(room).first { it?.membership == Membership.JOIN }
    }

    /** Null only for a room that is known to be plain. */
    suspend fun encryption(room: RoomId): EncryptionEventContent? {
        if (!isKnown(room)) throw unavailable("the state of $room is not known yet")
        return state.getByStateKey<EncryptionEventContent>(room).first()?.content
    }

    suspend fun name(room: RoomId): String? =
        state
            .getByStateKey<NameEventContent>(room)
            .first()
            ?.content
            ?.name
            ?.takeIf { it.isNotBlank() }
}
