package ocbridge.matrix.trixnity

import kotlinx.coroutines.delay
import ocbridge.matrix.client.MatrixException
import ocbridge.matrix.client.MatrixStatus
import ocbridge.matrix.client.MatrixStatus.State
import org.slf4j.LoggerFactory
import java.time.Instant
import kotlin.time.Duration.Companion.milliseconds
import kotlin.time.Duration.Companion.seconds
import kotlin.time.toKotlinDuration

private val log = LoggerFactory.getLogger(ConnectionHealth::class.java)

/** The connection's status and back-off. Only changes are logged, so an outage takes a few lines. */
internal class ConnectionHealth {
    @Volatile
    var status = MatrixStatus(State.CONNECTING, "", null)
        private set

    private var backoff = FIRST_BACKOFF
    private var loggedCause = ""

    fun synced() {
        if (status.state != State.SYNCING) log.info("Matrix is connected")
        status = MatrixStatus(State.SYNCING, "", Instant.now())
        backoff = FIRST_BACKOFF
        loggedCause = ""
    }

    suspend fun backOff(failure: Throwable) {
        val cause = failure.summary()
        if (cause != loggedCause) log.warn("Matrix is not connected, and keeps trying: {}", cause)
        loggedCause = cause
        status = MatrixStatus(State.RETRYING, failure.plainCause(), status.lastSync)
        delay(maxOf(backoff, (failure as? MatrixException.RateLimited)?.retryAfter()?.toKotlinDuration() ?: backoff))
        backoff = minOf(backoff * 2, MAX_BACKOFF)
    }

    fun stopped(causeAndCure: String) {
        log.error("Matrix has stopped. {}", causeAndCure)
        status = MatrixStatus(State.STOPPED, causeAndCure, status.lastSync)
    }

    fun crashed(failure: Throwable) {
        log.error("Matrix met an unexpected {}", failure.summary())
        stopped("It met an unexpected failure, which the daemon's log describes. Restart the daemon, and report it.")
    }

    fun closed() {
        status = MatrixStatus(State.STOPPED, "The client is closed.", status.lastSync)
    }

    private companion object {
        val FIRST_BACKOFF = 200.milliseconds
        val MAX_BACKOFF = 3.seconds
    }
}
