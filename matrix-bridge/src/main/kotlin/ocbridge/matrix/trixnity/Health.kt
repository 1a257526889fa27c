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

private val log = LoggerFactory.getLogger(Health::class.java)

/** The connection's status and back-off. Only changes are logged, so an outage takes a few lines. */
internal class Health {
    @Volatile
    var status = MatrixStatus(State.CONNECTING, "", null)
        private set

    private var pause = FIRST_PAUSE

    fun synced() {
        if (status.state != State.SYNCING) log.info("Matrix is connected")
        status = MatrixStatus(State.SYNCING, "", Instant.now())
        pause = FIRST_PAUSE
    }

    suspend fun pauseAfter(failure: Throwable) {
        val cause = failure.summary()
        if (cause != status.detail) log.warn("Matrix is not connected, and keeps trying: {}", cause)
        status = MatrixStatus(State.RETRYING, cause, status.lastSync)
        delay(maxOf(pause, (failure as? MatrixException.RateLimited)?.retryAfter()?.toKotlinDuration() ?: pause))
        pause = minOf(pause * 2, LONGEST_PAUSE)
    }

    fun stopped(causeAndCure: String) {
        log.error("Matrix has stopped. {}", causeAndCure)
        status = MatrixStatus(State.STOPPED, causeAndCure, status.lastSync)
    }

    fun closed() {
        status = MatrixStatus(State.STOPPED, "The client is closed.", status.lastSync)
    }

    private companion object {
        val FIRST_PAUSE = 200.milliseconds
        val LONGEST_PAUSE = 3.seconds
    }
}
