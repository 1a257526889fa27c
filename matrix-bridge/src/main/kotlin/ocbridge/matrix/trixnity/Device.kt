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
import ocbridge.common.storage.Fence
import okhttp3.HttpUrl
import okhttp3.Interceptor
import org.jetbrains.exposed.sql.Database
import org.jetbrains.exposed.sql.DatabaseConfig
import org.jetbrains.exposed.sql.SqlLogger
import org.jetbrains.exposed.sql.Transaction
import org.jetbrains.exposed.sql.statements.StatementContext
import org.jetbrains.exposed.sql.transactions.TransactionManager
import org.koin.dsl.module
import java.sql.Connection
import kotlin.time.Duration.Companion.seconds

/** Trixnity on a store of its own. It keeps the keys and the room state; [SyncFeed] stands in for its sync loop. */
internal class Device(
    val login: Login,
    private val folder: DeviceFolder,
    base: HttpUrl,
) {
    private val engine =
        OkHttp.create {
            addInterceptor(sendTo(base, login.token.value))
            addNetworkInterceptor(Fence::intercept)
        }
    val store = folder.openStore()
    private val database = Database.connect(store::connect, databaseConfig = DatabaseConfig { sqlLogger = NoSqlLog })

    /** For maintenance queries. */
    val connection: Connection get() = store.connection

    val storeVersion = StoreVersion(folder)

    lateinit var trixnity: MatrixClient
        private set

    /** @return false if the store lacks the keys that this device has published, which nothing can bring back */
    suspend fun open(published: PublishedKeys): Boolean {
        // Keys that were never published are worth nothing, and may be what a crash left half made.
        val isNew = published.fingerprint == null
        if (isNew) folder.emptyStore()
        if (!isNew && !folder.hasStore()) return false
        val hasAccount = store.hasAccount()
        if (!isNew && !hasAccount) return false
        storeVersion.repairIfStale(connection)
        trixnity = create(isNew)
        within(START_LIMIT, "starting the device") { trixnity.started.first { it } }
        return isNew || trixnity.signingKey.value.value == published.fingerprint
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
            store.close()
        }

    /** Exposed would log each statement with its values, which are keys. */
    private object NoSqlLog : SqlLogger {
        override fun log(
            context: StatementContext,
            transaction: Transaction,
        ) = Unit
    }

    private companion object {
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
