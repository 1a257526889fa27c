package ocbridge.matrix.trixnity

import kotlinx.coroutines.runBlocking
import ocbridge.common.settings.SetupException
import ocbridge.matrix.client.MatrixAccount
import ocbridge.matrix.client.MatrixException
import ocbridge.matrix.client.UserId
import okhttp3.HttpUrl
import org.slf4j.LoggerFactory

private val log = LoggerFactory.getLogger(AccountProbe::class.java)

/** Asks a homeserver about accounts. It saves nothing and never syncs. Failures are [SetupException]s. */
class AccountProbe(
    url: HttpUrl,
) : AutoCloseable {
    enum class Existence { EXISTS, MISSING, UNKNOWN }

    private val http = Homeserver.newHttpClient()
    internal val homeserver by lazy { Homeserver(http, url).apply { runBlocking { address.discover() } } }
    private var trialDevice: Homeserver? = null

    /** Differs from the given address if that one delegates by `.well-known`. */
    fun homeserverUrl(): HttpUrl = homeserver.address.url

    /** Also proves that a homeserver answers there. */
    fun takesPasswords(): Boolean =
        withSetupErrors { homeserver.get("login").objects("flows").any { it.text("type") == "m.login.password" } }

    /** A homeserver may keep its profiles private, or fail to reach another's. */
    fun lookUp(user: UserId): Existence =
        runBlocking {
            try {
                (trialDevice ?: homeserver).get("profile", user.value)
                Existence.EXISTS
            } catch (failure: MatrixException) {
                val isMissing = failure is MatrixException.Refused && " 404 " in failure.summary()
                if (isMissing && "M_UNRECOGNIZED" !in failure.summary()) Existence.MISSING else Existence.UNKNOWN
            }
        }

    /** A device that this makes lasts until [close]. */
    fun tryCredentials(account: MatrixAccount) {
        withSetupErrors { logIn(account, lost = null) }
    }

    internal suspend fun logIn(
        account: MatrixAccount,
        lost: Login?,
    ): Login =
        Logins(account, DeviceFolder(account), homeserver).logIn(lost).also {
            if (it.token != account.accessToken) trialDevice = homeserver.using(it.token.value)
        }

    internal fun <T> withSetupErrors(work: suspend () -> T): T =
        try {
            runBlocking { work() }
        } catch (failure: FatalFailure) {
            throw SetupException(failure.summary(), failure)
        } catch (failure: MatrixException.RateLimited) {
            val seconds = failure.retryAfter().toSeconds() + 1
            throw SetupException(
                "MATRIX_HOMESERVER_URL limits how often it is asked. Try again in $seconds s.",
                failure,
            )
        } catch (failure: Exception) {
            val cause = failure.summary().replaceFirstChar(Char::uppercase)
            throw SetupException("$cause. Check MATRIX_HOMESERVER_URL, and that the homeserver runs.", failure)
        }

    override fun close() {
        runCatching { runBlocking { trialDevice?.post("logout") } }
            .onFailure { log.error("A trial device named ocbridge is still logged in: {}", it.summary()) }
        http.dispatcher.executorService.shutdown()
        http.connectionPool.evictAll()
    }
}
