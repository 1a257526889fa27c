package ocbridge.matrix.trixnity

import kotlinx.coroutines.CoroutineScope
import kotlinx.coroutines.Dispatchers
import kotlinx.coroutines.Job
import kotlinx.coroutines.cancelAndJoin
import kotlinx.coroutines.launch
import kotlinx.coroutines.runBlocking
import kotlinx.coroutines.withTimeoutOrNull
import kotlinx.serialization.json.buildJsonObject
import kotlinx.serialization.json.put
import ocbridge.matrix.client.EventId
import ocbridge.matrix.client.MatrixAccount
import ocbridge.matrix.client.MatrixClient
import ocbridge.matrix.client.MatrixException
import ocbridge.matrix.client.MatrixStatus
import ocbridge.matrix.client.Mute
import ocbridge.matrix.client.Reading
import ocbridge.matrix.client.RoomEvent
import ocbridge.matrix.client.RoomId
import ocbridge.matrix.client.SyncListener
import ocbridge.matrix.client.TransactionId
import ocbridge.matrix.client.UploadSource
import ocbridge.matrix.client.UserId
import java.io.OutputStream
import java.io.UncheckedIOException
import java.time.Duration
import java.time.InstantSource
import java.util.Optional
import java.util.concurrent.atomic.AtomicBoolean
import kotlin.time.Duration.Companion.seconds
import kotlin.time.toKotlinDuration
import de.connect2x.trixnity.core.model.RoomId as TrixnityRoomId

/** The homeserver, with Trixnity for end-to-end encryption. In Kotlin because Java cannot call Trixnity. */
class TrixnityClient(
    private val account: MatrixAccount,
    clock: InstantSource,
) : MatrixClient {
    constructor(account: MatrixAccount) : this(account, InstantSource.system())

    private val http = Homeserver.newHttpClient()
    private val health = ConnectionHealth()
    private val connection = Connection(account, Homeserver(http, account.homeserver), health, clock)
    private val background = Job()
    private val started = AtomicBoolean()

    override fun start(listener: SyncListener) {
        check(started.compareAndSet(false, true)) { "already started" }
        CoroutineScope(background + Dispatchers.IO).launch { connection.run(listener) }
    }

    override fun status(): MatrixStatus = health.status

    override fun join(room: RoomId) {
        blocking("joining") { connection.session().homeserver.post("join", room.value) }
    }

    override fun joinVia(
        room: RoomId,
        server: String,
    ) {
        // Before Matrix 1.12 the parameter was server_name.
        val query = mapOf("via" to server, "server_name" to server)
        blocking("joining") { connection.session().homeserver.post("join", room.value, query = query) }
    }

    override fun leave(room: RoomId) = blocking("leaving") { connection.session().members.leave(room.value) }

    override fun members(room: RoomId): Set<UserId> =
        blocking("listing members") { connection.session().members.of(room.value) }

    override fun event(
        room: RoomId,
        id: EventId,
    ): Optional<RoomEvent> =
        blocking("fetching an event") { Optional.ofNullable(connection.session().history.event(room, id)) }

    override fun edits(original: RoomEvent): List<RoomEvent> =
        blocking("fetching edits") { connection.session().history.edits(original) }

    override fun mute(room: RoomId): Optional<Mute> =
        blocking("reading power levels") { Optional.ofNullable(connection.session().mutes.of(room.value)) }

    override fun download(
        contentJson: String,
        maxBytes: Int,
    ): Optional<ByteArray> =
        blocking("downloading") {
            Optional.ofNullable(connection.session().attachments.download(contentJson, maxBytes))
        }

    override fun download(
        contentJson: String,
        maxBytes: Int,
        limit: Duration,
        target: OutputStream,
    ): Boolean =
        blocking("downloading", CALL_LIMIT + limit.toKotlinDuration()) {
            try {
                val attachments = connection.session().attachments
                Result.success(attachments.download(contentJson, maxBytes, limit.toKotlinDuration(), target))
            } catch (failure: UncheckedIOException) {
                Result.failure(failure)
            }
        }.getOrThrow()

    override fun upload(
        room: RoomId,
        data: UploadSource,
        size: Long,
        mimeType: String,
    ): String =
        blocking("uploading", CALL_LIMIT + UploadBody.extraTime(size)) {
            val session = connection.currentSession()
            val encrypted = session.sender.isEncrypted(TrixnityRoomId(room.value))
            session.attachments.upload(data, size, mimeType, encrypted).toString()
        }

    override fun read(event: RoomEvent): Reading = blocking("reading") { connection.session().reader.read(event) }

    override fun send(
        room: RoomId,
        content: String,
        transaction: TransactionId,
    ): EventId =
        blocking("sending") {
            val session = connection.currentSession()
            try {
                session.sender.send(TrixnityRoomId(room.value), content, transaction)
            } catch (refusal: MatrixException.Refused) {
                session.mutes.sendRefused(room.value)
                throw refusal
            }
        }

    override fun typing(
        room: RoomId,
        duration: Duration,
    ) {
        val body =
            buildJsonObject {
                put("typing", !duration.isZero)
                if (!duration.isZero) put("timeout", duration.toMillis())
            }
        blocking("typing") {
            connection.session().homeserver.put("rooms", room.value, "typing", account.user.value, body = body)
        }
    }

    override fun roomName(room: RoomId): Optional<String> =
        blocking("naming a room") { Optional.ofNullable(connection.session().rooms.name(TrixnityRoomId(room.value))) }

    override fun displayName(room: RoomId): Optional<String> =
        blocking("reading the bot's name") {
            Optional.ofNullable(connection.session().members.displayName(room.value, account.user))
        }

    override fun isEncrypted(room: RoomId): Boolean =
        blocking("reading a room's state") { connection.session().sender.isEncrypted(TrixnityRoomId(room.value)) }

    override fun react(
        room: RoomId,
        content: String,
        transaction: TransactionId,
    ): EventId =
        blocking("reacting") { connection.session().sender.react(TrixnityRoomId(room.value), content, transaction) }

    override fun close() {
        runBlocking { withTimeoutOrNull(CLOSE_LIMIT) { background.cancelAndJoin() } }
        http.dispatcher.cancelAll()
        http.dispatcher.executorService.shutdown()
        http.connectionPool.evictAll()
        health.closed()
    }

    /** The work is done off the caller's thread, since interrupting a thread that is inside H2 closes the file. */
    private fun <T : Any> blocking(
        what: String,
        limit: kotlin.time.Duration = CALL_LIMIT,
        work: suspend () -> T,
    ): T =
        try {
            runBlocking(Dispatchers.IO) { within(limit, what, work) }
        } catch (failure: MatrixException) {
            throw failure
        } catch (failure: Exception) {
            if (failure is InterruptedException) Thread.currentThread().interrupt()
            throw unavailable("$what failed: ${failure.summary()}")
        }

    private companion object {
        val CALL_LIMIT = 30.seconds
        val CLOSE_LIMIT = 4.seconds
    }
}
