package ocbridge.matrix.trixnity

import de.connect2x.trixnity.core.ErrorResponse
import de.connect2x.trixnity.core.MatrixServerException
import kotlinx.coroutines.withTimeoutOrNull
import ocbridge.common.failure.BridgeException
import ocbridge.common.storage.DatabaseFile
import ocbridge.matrix.client.MatrixException
import ocbridge.matrix.client.MatrixStatus
import java.io.IOException
import java.net.SocketException
import kotlin.time.Duration

/** Trying again cannot help. The message gives the admin the cause and the fix. */
internal class FatalFailure(
    causeAndCure: String,
) : Exception(causeAndCure)

/**
 * The homeserver does not know the access token, or no longer.
 *
 * @property isSoftLogout the token has expired, but its device is still there
 */
internal class TokenRejected(
    val isSoftLogout: Boolean,
) : Exception("the homeserver rejects the access token")

internal class StoreFailed : Exception(CANNOT_WRITE)

private const val CANNOT_WRITE =
    "the key store in DATA_DIR/matrix cannot be written: the disk is full or read-only. Free some space"

internal fun Throwable.isTokenRejection(): Boolean =
    this is TokenRejected || (this as? MatrixServerException)?.errorResponse is ErrorResponse.UnknownToken

internal fun Throwable.isSoftLogout(): Boolean =
    (this as? TokenRejected)?.isSoftLogout == true ||
        ((this as? MatrixServerException)?.errorResponse as? ErrorResponse.UnknownToken)?.softLogout == true

/** Safe to log: a parser's or a database's own message may quote a key or a prompt. */
internal fun Throwable.summary(): String =
    wording() ?: if (this is IOException || this is LinkageError) toString() else origin()

/** For a status that people read. Only the log names a Java class. */
internal fun Throwable.plainCause(): String =
    if (this is SocketException || (this is MatrixException && cause is IOException)) {
        MatrixStatus.NO_ANSWER
    } else {
        wording() ?: "an unexpected failure, which the daemon's log describes"
    }

private fun Throwable.wording(): String? =
    when (this) {
        is MatrixException, is TokenRejected, is FatalFailure, is StoreFailed, is BridgeException -> message.orEmpty()
        is MatrixServerException -> "the homeserver answered ${statusCode.value}"
        is IOException, is LinkageError -> null
        else -> CANNOT_WRITE.takeIf { DatabaseFile.isFailedWrite(this) }
    }

private fun Throwable.origin() = "${javaClass.name} at ${stackTrace.firstOrNull()}"

internal fun unavailable(why: String) = MatrixException.Unavailable(why, null)

internal suspend fun <T : Any> within(
    limit: Duration,
    what: String,
    block: suspend () -> T,
): T = withTimeoutOrNull(limit) { block() } ?: throw unavailable("$what took more than $limit")
