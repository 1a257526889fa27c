package ocbridge.matrix.trixnity

import de.connect2x.trixnity.client.CryptoDriverModule
import de.connect2x.trixnity.client.CurrentSyncState
import de.connect2x.trixnity.client.MatrixClient
import de.connect2x.trixnity.client.MediaStoreModule
import de.connect2x.trixnity.client.RepositoriesModule
import de.connect2x.trixnity.client.create
import de.connect2x.trixnity.client.createTrixnityBotModuleFactories
import de.connect2x.trixnity.client.cryptodriver.vodozemac.vodozemac
import de.connect2x.trixnity.client.media.inMemory
import de.connect2x.trixnity.client.store.repository.exposed.exposed
import de.connect2x.trixnity.client.user.LoadMembersService
import de.connect2x.trixnity.clientserverapi.client.MatrixClientAuthProviderData
import de.connect2x.trixnity.clientserverapi.client.SyncState
import de.connect2x.trixnity.clientserverapi.client.classic
import io.ktor.client.engine.okhttp.OkHttp
import io.ktor.client.plugins.HttpRequestRetry
import io.ktor.http.Url
import kotlinx.coroutines.Dispatchers
import kotlinx.coroutines.NonCancellable
import kotlinx.coroutines.flow.MutableStateFlow
import kotlinx.coroutines.flow.first
import kotlinx.coroutines.withContext
import kotlinx.coroutines.withTimeoutOrNull
import ocbridge.common.storage.Compactor
import ocbridge.common.storage.DatabaseFile
import ocbridge.common.storage.Recovery
import okhttp3.HttpUrl
import okhttp3.Interceptor
import org.h2.api.ErrorCode
import org.h2.jdbcx.JdbcConnectionPool
import org.jetbrains.exposed.sql.Database
import org.jetbrains.exposed.sql.DatabaseConfig
import org.jetbrains.exposed.sql.SqlLogger
import org.jetbrains.exposed.sql.Transaction
import org.jetbrains.exposed.sql.statements.StatementContext
import org.jetbrains.exposed.sql.transactions.TransactionManager
import org.koin.dsl.module
import java.sql.Connection
import java.sql.SQLException
import kotlin.io.path.exists
import kotlin.time.Duration.Companion.seconds

/** Trixnity on its own H2 file. It keeps the keys and the room state; [SyncFeed] stands in for its sync loop. */
internal class Device(
    val login: Login,
    private val folder: DeviceFolder,
    base: HttpUrl,
) {
    private val engine = OkHttp.create { addInterceptor(sendTo(base, login.token.value)) }
    private val pool = JdbcConnectionPool.create(folder.storeUrl, "", "").apply { maxConnections = CONNECTIONS }
    private val database = Database.connect(::connect, databaseConfig = DatabaseConfig { sqlLogger = NoSqlLog })

    private val held = lazy { OpenStores.open(folder) { pool.connection } }

    /** For maintenance queries. */
    val connection: Connection by held
    val compactor by lazy { Compactor(connection) }

    val storeVersion = StoreVersion(folder)

    lateinit var trixnity: MatrixClient
        private set

    /** @return false if the store lacks the keys that this device has published, which nothing can bring back */
    suspend fun open(published: PublishedKeys): Boolean {
        // Keys that were never published are worth nothing, and may be what a crash left half made.
        val isNew = published.fingerprint == null
        if (isNew) folder.emptyStore()
        if (!folder.storeFile.exists()) return false
        val hasAccount = hasAccount()
        if (!isNew && !hasAccount) return false
        storeVersion.repairIfStale(connection)
        trixnity = create(isNew)
        within(START_LIMIT, "starting the device") { trixnity.started.first { it } }
        return isNew || trixnity.signingKey.value.value == published.fingerprint
    }

    /** Left to itself the pool would reopen a file that has failed, with no [Recovery]. */
    private fun connect(): Connection = if (compactor.isFileOpen) pool.connection else throw SQLException(StoreFailed())

    private fun hasAccount(): Boolean =
        try {
            connection.metaData.getTables(null, "PUBLIC", "ACCOUNT", null).next() &&
                connection.createStatement().use { it.executeQuery("SELECT 1 FROM account").next() }
        } catch (failure: SQLException) {
            if (DatabaseFile.isFailedWrite(failure)) throw StoreFailed()
            throw FatalFailure(
                if (failure.errorCode == ErrorCode.DATABASE_ALREADY_OPEN_1) {
                    "Another process is using ${folder.storeFile}. Stop it: two cannot share a device."
                } else {
                    "${folder.storeFile} does not open (H2 error ${failure.errorCode}). " +
                        "Check the disk and the file's owner, or delete the file to log in as a new device."
                },
            )
        }

    private suspend fun create(isNew: Boolean): MatrixClient =
        MatrixClient
            .create(
                RepositoriesModule.exposed(database),
                MediaStoreModule.inMemory(),
                CryptoDriverModule.vodozemac(),
                // On a filled store Trixnity refuses the right credentials and takes wrong ones.
                MatrixClientAuthProviderData.classic(Url(login.homeserver), login.token.value).takeIf { isNew },
                Dispatchers.IO,
            ) {
                modulesFactories = createTrixnityBotModuleFactories() + ::withoutSyncLoop
                autoJoinUpgradedRooms = false
                matrixClientServerApiClientFactory = KeepsStoreOnLogout
                httpClientEngine = engine
                httpClientConfig = { install(HttpRequestRetry) { noRetry() } }
            }.getOrThrow()

    suspend fun close() =
        withContext(NonCancellable) {
            if (::trixnity.isInitialized) withTimeoutOrNull(CLOSE_LIMIT) { trixnity.closeSuspending() }
            engine.close()
            TransactionManager.closeAndUnregister(database)
            OpenStores.close(folder) {
                // Closing fails after a failed write, when H2 has closed the file itself.
                if (held.isInitialized()) runCatching { connection.close() }
                pool.dispose()
            }
        }

    /** Exposed would log each statement with its values, which are keys. */
    private object NoSqlLog : SqlLogger {
        override fun log(
            context: StatementContext,
            transaction: Transaction,
        ) = Unit
    }

    private companion object {
        const val CONNECTIONS = 64
        val START_LIMIT = 30.seconds
        val CLOSE_LIMIT = 2.seconds

        fun withoutSyncLoop() =
            module {
                // While it believes sync stopped, Trixnity waits up to five minutes to query keys again.
                single { CurrentSyncState(MutableStateFlow(SyncState.RUNNING)) }
                // Our sync brings all members. Trixnity's loader swallows a 502, and then encrypts for too few.
                single { LoadMembersService { _, _ -> } }
            }

        /**
         * Trixnity keeps the address and the token of a device's first login for good, and drops the path from an
         * address such as `https://example.org/matrix`.
         */
        fun sendTo(
            base: HttpUrl,
            token: String,
        ) = Interceptor { chain ->
            val request = chain.request()
            val url =
                base
                    .newBuilder()
                    .addEncodedPathSegments("_matrix/${request.url.encodedPath.substringAfter("/_matrix/")}")
                    .encodedQuery(request.url.encodedQuery)
                    .build()
            val corrected = request.newBuilder().url(url)
            if (request.header("Authorization") != null) corrected.header("Authorization", "Bearer $token")
            chain.proceed(corrected.build())
        }
    }
}
