package ocbridge.matrix.trixnity

import kotlinx.coroutines.delay
import kotlinx.serialization.json.JsonObject
import kotlinx.serialization.json.JsonPrimitive
import ocbridge.matrix.client.EventId
import ocbridge.matrix.client.MatrixException
import ocbridge.matrix.client.RoomEvent
import ocbridge.matrix.client.RoomId
import ocbridge.matrix.client.SyncBatch
import ocbridge.matrix.client.UserId
import org.slf4j.LoggerFactory

private val log = LoggerFactory.getLogger(Batches::class.java)

/** Turns a sync response into a [SyncBatch]. */
internal class Batches(
    private val bot: String,
    private val homeserver: Homeserver,
) {
    /** For a sync that went on from [since]. */
    suspend fun following(
        since: String,
        sync: JsonObject,
        backlog: Boolean,
    ): SyncBatch =
        batchOf(sync, backlog) { room, timeline ->
            val latest = timeline.objects("events")
            val gapEnd = timeline.text("prev_batch")?.takeIf { timeline["limited"] == JsonPrimitive(true) }
            if (gapEnd == null || latest.any(::isBotsJoin)) latest else between(room, since, gapEnd) + latest
        }

    /** For a device's first sync, whose timelines are history: only what came after [stored] is new. */
    suspend fun first(
        stored: String?,
        sync: JsonObject,
    ): SyncBatch =
        batchOf(sync, backlog = true) { room, _ ->
            if (stored == null) emptyList() else between(room, stored, positionOf(sync))
        }

    private suspend fun batchOf(
        sync: JsonObject,
        backlog: Boolean,
        newEvents: suspend (room: String, timeline: JsonObject) -> List<JsonObject>,
    ): SyncBatch {
        val rooms = sync.at("rooms")
        val invites = rooms.at("invite").keys.mapNotNull { inviteTo(it, rooms.at("invite", it, "invite_state")) }
        val events =
            rooms.at("join").keys.flatMap { room ->
                newEvents(room, rooms.at("join", room, "timeline"))
                    .takeLastWhile { !isBotsJoin(it) }
                    .mapNotNull { eventOf(room, it) }
                    .distinctBy { it.id }
            }
        val left = (rooms.at("leave").keys - rooms.at("join").keys).map(::RoomId)
        return SyncBatch(positionOf(sync), backlog, invites, events, left)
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

    private fun eventOf(
        room: String,
        event: JsonObject,
    ): RoomEvent? {
        val id = event.text("event_id") ?: return null
        val sender = event.text("sender")?.takeIf { it != bot } ?: return null
        if (event.text("type") == null || event["content"] !is JsonObject) return null
        // Writing out content that is nested thousands deep overflows the stack.
        val json = runCatching { event.toString() }.getOrElse { return null }
        return RoomEvent(RoomId(room), EventId(id), UserId(sender), json)
    }

    /** Oldest first. It reads backwards, so as to stop at the bot's join. */
    private suspend fun between(
        room: String,
        start: String,
        end: String,
    ): List<JsonObject> {
        val newestFirst = mutableListOf<JsonObject>()
        var from = end
        while (true) {
            val page = pageBefore(room, from, start) ?: break
            val events = page.objects("chunk")
            newestFirst += events
            if (events.any(::isBotsJoin)) break
            from = page.text("end")?.takeIf { it != from } ?: break
        }
        return newestFirst.asReversed()
    }

    private suspend fun pageBefore(
        room: String,
        from: String,
        start: String,
    ): JsonObject? {
        val query = mapOf("dir" to "b", "from" to from, "to" to start, "limit" to "100")
        while (true) {
            try {
                return homeserver.get("rooms", room, "messages", query = query)
            } catch (limit: MatrixException.RateLimited) {
                // Starting the gap afresh would run into the same limit for ever.
                delay(limit.retryAfter().toMillis())
            } catch (refusal: MatrixException.Refused) {
                log.warn("Messages that {} got while the bot was away are out of reach: {}", room, refusal.message)
                return null
            }
        }
    }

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
