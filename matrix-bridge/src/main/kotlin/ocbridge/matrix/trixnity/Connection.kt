package ocbridge.matrix.trixnity

import de.connect2x.lognity.api.backend.Backend
import kotlinx.coroutines.currentCoroutineContext
import kotlinx.coroutines.ensureActive
import ocbridge.matrix.client.MatrixAccount
import ocbridge.matrix.client.SyncListener
import java.io.IOException
import java.time.InstantSource
import kotlin.time.Duration.Companion.minutes

/** Logs in, opens the device, signs it and syncs, and starts over whenever that can help. */
internal class Connection(
    private val account: MatrixAccount,
    private val homeserver: Homeserver,
    private val health: ConnectionHealth,
    private val clock: InstantSource,
) {
    private val folder = DeviceFolder(account)
    private val logins = Logins(account, folder, homeserver)

    @Volatile
    private var online: Pair<DeviceSession, SyncLoop>? = null

    fun session(): DeviceSession = online().first

    /** For sending, which must not act on room state from before an outage. */
    fun currentSession(): DeviceSession {
        val (session, sync) = online()
        return if (sync.isCurrent) session else throw unavailable("the sync has not caught up")
    }

    private fun online() = online ?: throw unavailable("not logged in to Matrix")

    suspend fun run(listener: SyncListener) {
        try {
            Backend.set(TrixnityLogs)
            prepareFolder()
            NativeCrypto.load()
            while (true) attempt(listener)
        } catch (end: FatalFailure) {
            health.stopped(end.summary())
        } catch (failure: Throwable) {
            currentCoroutineContext().ensureActive()
            health.crashed(failure)
        }
    }

    private fun prepareFolder() {
        try {
            folder.create()
        } catch (failure: IOException) {
            throw FatalFailure(
                "${folder.path} cannot be made a private folder (${failure.message}). Check DATA_DIR and its owner.",
            )
        }
    }

    private suspend fun attempt(listener: SyncListener) {
        try {
            homeserver.address.discover()
            use(logins.current(), listener)
        } catch (failure: Throwable) {
            currentCoroutineContext().ensureActive()
            if (failure is FatalFailure) throw failure
            when {
                failure.isSoftLogout() -> logins.expire()
                failure.isTokenRejection() -> logins.discard("The homeserver has logged the bot's device out.")
            }
            health.backOff(failure)
        }
    }

    private suspend fun use(
        login: Login,
        listener: SyncListener,
    ) {
        val published = PublishedKeys.of(login, homeserver)
        val device = Device(login, folder, homeserver.address.url)
        try {
            if (!device.open(published)) {
                logins.discard("The keys of the bot's device ${login.device} are gone from ${folder.storeName}.")
                throw unavailable("the device has lost its keys")
            }
            within(SIGNING_LIMIT, "cross-signing") { CrossSigning(device, folder, account.password).ensure(published) }
            val asDevice = homeserver.using(login.token.value)
            if (login.isRestored || device.storeVersion.isStale) {
                OlmRenewal(device, asDevice).run()
                folder.saveLogin(login.copy(isRestored = false))
                device.storeVersion.markRepaired()
            }
            val session = DeviceSession(device, asDevice)
            val sync = SyncLoop(device, asDevice, session, listener, health, clock)
            online = session to sync
            sync.run()
        } finally {
            online = null
            device.close()
        }
    }

    private companion object {
        val SIGNING_LIMIT = 1.minutes
    }
}
