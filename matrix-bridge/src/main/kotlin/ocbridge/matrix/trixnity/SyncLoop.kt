package ocbridge.matrix.trixnity

import kotlinx.coroutines.currentCoroutineContext
import kotlinx.coroutines.ensureActive
import kotlinx.serialization.json.JsonObject
import ocbridge.matrix.client.SyncListener
import java.time.InstantSource
import java.util.UUID
import kotlin.jvm.optionals.getOrNull
import kotlin.time.Duration
import kotlin.time.Duration.Companion.minutes
import kotlin.time.Duration.Companion.seconds

/** Syncs one device: keys and state go to Trixnity, the batch to the listener, and only then the position moves. */
internal class SyncLoop(
    device: Device,
    private val homeserver: Homeserver,
    private val session: DeviceSession,
    private val listener: SyncListener,
    private val health: ConnectionHealth,
    clock: InstantSource,
) {
    private val store = device.store
    private val feed = SyncFeed(device)
    private val batches = SyncBatchBuilder(device.login.user, homeserver, clock)
    private val maintenance = StoreMaintenance(device, clock)

    /** Whether room state is up to date. While it is not, a room may have turned encrypted or lost a member. */
    @Volatile
    var isCurrent = false
        private set

    /** Kept until its batch is stored: fetched again, it would replay its keys to Trixnity. */
    private var unstored: JsonObject? = null

    /** Ends only by cancellation, a rejected token or a failed store. */
    suspend fun run(): Nothing {
        while (true) {
            try {
                step()
            } catch (failure: Throwable) {
                isCurrent = false
                currentCoroutineContext().ensureActive()
                if (failure.isTokenRejection()) throw failure
                if (maintenance.hasFailed) throw store.failure()
                health.backOff(failure)
            }
        }
    }

    private suspend fun step() {
        val backlog = !isCurrent
        val since = feed.position()
        val sync = unstored ?: catchUp(since, wait = if (backlog) Duration.ZERO else POLL)
        unstored = sync
        val batch =
            if (since == null) {
                batches.first(listener.position().getOrNull(), sync)
            } else {
                batches.following(since, sync, backlog)
            }
        // Moving on would make the homeserver delete keys that were never saved.
        if (maintenance.hasFailed) throw store.failure()
        listener.store(batch)
        feed.moveTo(batch.position)
        unstored = null
        maintenance.run()
        if (isCurrent) health.synced()
    }

    private suspend fun catchUp(
        since: String?,
        wait: Duration,
    ): JsonObject {
        val filter = if (since == null) uncachedFilter() else FILTER
        val query = mapOf("filter" to filter, "since" to since, "timeout" to wait.inWholeMilliseconds.toString())
        val sync = homeserver.get("sync", query = query, limit = if (since == null) FIRST_SYNC_LIMIT else STALL_LIMIT)
        session.forgetChanged(sync)
        within(APPLY_LIMIT, "taking in keys and room state") { feed.apply(sync) }
        isCurrent = true
        return sync
    }

    /**
     * Synapse answers a repeated request from a cache for two minutes. A restored device would get the position of its
     * very first sync, and read all that followed as new.
     */
    private fun uncachedFilter() = FILTER.replaceFirst(NONE, """{"not_types":["*","${UUID.randomUUID()}"]}""")

    private companion object {
        val POLL = 20.seconds
        val STALL_LIMIT = POLL + 10.seconds
        val FIRST_SYNC_LIMIT = 2.minutes
        val APPLY_LIMIT = 2.minutes

        private const val NONE = """{"not_types":["*"]}"""

        /** Members are not loaded lazily: the room key must reach them all. */
        const val FILTER =
            """{"presence":$NONE,"account_data":$NONE,""" +
                """"room":{"ephemeral":$NONE,"account_data":$NONE,"include_leave":true,"timeline":{"limit":20}}}"""
    }
}
