package ocbridge.matrix.trixnity

import kotlinx.coroutines.delay
import kotlinx.serialization.json.JsonObject
import ocbridge.matrix.client.MatrixException
import org.slf4j.LoggerFactory
import java.time.Duration
import java.time.Instant
import java.time.InstantSource

private val log = LoggerFactory.getLogger(GapFiller::class.java)

/** Events of one room, oldest first. Unless it [isComplete], older ones were skipped. */
internal class TimelineSlice(
    val events: List<JsonObject>,
    val isComplete: Boolean = true,
)

/** Reads what a sync left out. Every room waits meanwhile, so both the size and the wait are bounded. */
internal class GapFiller(
    private val homeserver: Homeserver,
    private val clock: InstantSource,
    private val isBotsJoin: (JsonObject) -> Boolean,
) {
    private val failingSince = mutableMapOf<String, Instant>()

    /** Until this is called, a room that was given up on gets no second wait. */
    fun batchDone() = failingSince.clear()

    /**
     * The events after [start], up to [end] or else the present. It reads backwards, so as to keep the newest, and stops
     * at the bot's join or at the first event that was seen before.
     */
    suspend fun between(
        room: String,
        start: String,
        end: String?,
    ): TimelineSlice {
        val newestFirst = mutableListOf<JsonObject>()
        var lastSeen: Set<String>? = null
        var from = end
        for (unused in 1..MAX_PAGES) {
            val page = pageBefore(room, from, to = start, start) ?: break
            val events = page.objects("chunk")
            if (events.isNotEmpty() && lastSeen == null) lastSeen = lastEventsBefore(room, start) ?: break
            val unseen = events.takeWhile { it.text("event_id") !in lastSeen.orEmpty() }
            val fitting = unseen.take(MAX_EVENTS - newestFirst.size)
            newestFirst += fitting
            val reachedJoin = fitting.any(isBotsJoin)
            if (!reachedJoin && fitting.size < unseen.size) break
            val isDone = reachedJoin || unseen.size < events.size
            from = page.text("end")?.takeIf { it != from && !isDone } ?: return TimelineSlice(newestFirst.asReversed())
        }
        log.warn("Skipping what {} got while the bot was away, but for the last {} events", room, newestFirst.size)
        return TimelineSlice(newestFirst.asReversed(), isComplete = false)
    }

    /**
     * Conduit and its forks page past a `to` that is not exactly an event's position, so the gap's edge is found by
     * event id. The ids are asked for and not stored, since a stored event may have been purged or hidden since.
     *
     * @return null if they are out of reach, so that no event can be told from an old one
     */
    private suspend fun lastEventsBefore(
        room: String,
        start: String,
    ): Set<String>? {
        var from = start
        // The gap's own pages begin later, so they reach no further back than these.
        for (unused in 1..MAX_PAGES) {
            val page = pageBefore(room, from, to = null, start) ?: return null
            val ids = page.objects("chunk").mapNotNull { it.text("event_id") }
            if (ids.isNotEmpty()) return ids.toSet()
            from = page.text("end")?.takeIf { it != from } ?: break
        }
        return emptySet()
    }

    /** Null if the page is given up on. */
    private suspend fun pageBefore(
        room: String,
        from: String?,
        to: String?,
        start: String,
    ): JsonObject? {
        val query = mapOf("dir" to "b", "from" to from, "to" to to, "limit" to "100")
        while (true) {
            try {
                return homeserver.get("rooms", room, "messages", query = query)
            } catch (failure: MatrixException) {
                if (failure is MatrixException.Refused || hasFailedTooLong(room, start)) {
                    log.warn("The history of {} is out of reach: {}", room, failure.message)
                    return null
                }
                if (failure !is MatrixException.RateLimited) throw failure
                // Starting the gap afresh would run into the same limit for ever.
                delay(minOf(failure.retryAfter(), RETRY_LIMIT).toMillis())
            }
        }
    }

    /** An outage is waited out however long it lasts: only the time during which a sync works counts. */
    private suspend fun hasFailedTooLong(
        room: String,
        start: String,
    ): Boolean {
        try {
            homeserver.get("sync", query = mapOf("filter" to NO_ROOMS, "since" to start, "timeout" to "0"))
        } catch (outage: MatrixException) {
            failingSince.clear()
            throw outage
        }
        val now = clock.instant()
        return now >= failingSince.getOrPut(room) { now } + RETRY_LIMIT
    }

    private companion object {
        const val MAX_EVENTS = 1000

        /** A page may be empty, and still lead to another. */
        const val MAX_PAGES = 50
        const val NO_ROOMS = """{"room":{"rooms":[]}}"""
        val RETRY_LIMIT: Duration = Duration.ofMinutes(2)
    }
}
