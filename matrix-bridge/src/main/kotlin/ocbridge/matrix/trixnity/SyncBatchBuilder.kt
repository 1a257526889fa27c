package ocbridge.matrix.trixnity

import kotlinx.serialization.json.JsonObject
import kotlinx.serialization.json.JsonPrimitive
import ocbridge.matrix.client.EventId
import ocbridge.matrix.client.RoomEvent
import ocbridge.matrix.client.RoomId
import ocbridge.matrix.client.SyncBatch
import ocbridge.matrix.client.UserId
import java.time.InstantSource

/** Turns a sync response into a [SyncBatch]. */
internal class SyncBatchBuilder(
    private val bot: String,
    homeserver: Homeserver,
    clock: InstantSource,
) {
    private val gaps = GapFiller(homeserver, clock, ::isBotsJoin)

    /** For a sync that went on from [since]. */
    suspend fun following(
        since: String,
        sync: JsonObject,
        backlog: Boolean,
    ): SyncBatch =
        batchOf(sync, backlog) { room, timeline ->
            val latest = timeline.objects("events")
            val gapEnd = timeline.text("prev_batch")?.takeIf { timeline["limited"] == JsonPrimitive(true) }
            if (gapEnd == null || latest.any(::isBotsJoin)) {
                TimelineSlice(latest)
            } else {
                gaps.between(room, since, gapEnd).let { TimelineSlice(it.events + latest, it.isComplete) }
            }
        }

    /** For a device's first sync, whose timelines are history: only what came after [stored] is new. */
    suspend fun first(
        stored: String?,
        sync: JsonObject,
    ): SyncBatch =
        batchOf(sync, backlog = true) { room, _ ->
            // Paging from this sync's position, Conduit and its forks would leave out an event that lies exactly there.
            if (stored == null) TimelineSlice(emptyList()) else gaps.between(room, stored, end = null)
        }

    private suspend fun batchOf(
        sync: JsonObject,
        backlog: Boolean,
        newEvents: suspend (room: String, timeline: JsonObject) -> TimelineSlice,
    ): SyncBatch {
        val rooms = sync.at("rooms")
        val invites = rooms.at("invite").keys.mapNotNull { inviteTo(it, rooms.at("invite", it, "invite_state")) }
        val slices = rooms.at("join").keys.associateWith { newEvents(it, rooms.at("join", it, "timeline")) }
        gaps.batchDone()
        val events =
            slices.flatMap { (room, slice) ->
                slice.events
                    .takeLastWhile { !isBotsJoin(it) }
                    .mapNotNull { eventOf(room, it) }
                    .distinctBy { it.id }
            }
        val left = (rooms.at("leave").keys - rooms.at("join").keys).map(::RoomId)
        val skipped = slices.filterValues { !it.isComplete }.keys.map(::RoomId)
        return SyncBatch(positionOf(sync), backlog, invites, events, left, skipped)
    }

    /** The inviter's server writes the rest of this state as it likes; ours appends the invitation that it checked. */
    private fun inviteTo(
        room: String,
        state: JsonObject,
    ): SyncBatch.Invite? =
        state
            .objects("events")
            .lastOrNull { botsMembership(it) == "invite" }
            ?.text("sender")
            ?.let { SyncBatch.Invite(RoomId(room), UserId(it)) }

    /** A new display name or avatar is also a `join`, but one that follows a `join`. */
    private fun isBotsJoin(event: JsonObject): Boolean =
        botsMembership(event) == "join" && event.at("unsigned", "prev_content").text("membership") != "join"

    private fun botsMembership(event: JsonObject): String? =
        event
            .takeIf {
                it.text(
                    "type",
                ) == "m.room.member" && it.text("state_key") == bot
            }?.at("content")
            ?.text("membership")

    private fun positionOf(sync: JsonObject): String =
        sync.text("next_batch") ?: throw unavailable("the homeserver's sync has no next_batch")
}

/** Null if it is malformed. */
internal fun eventOf(
    room: String,
    event: JsonObject,
): RoomEvent? {
    val id = event.text("event_id") ?: return null
    val sender = event.text("sender") ?: return null
    if (event.text("type") == null || event["content"] !is JsonObject) return null
    return RoomEvent(RoomId(room), EventId(id), UserId(sender), event.toString())
}
