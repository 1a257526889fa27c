package ocbridge.matrix.trixnity

import de.connect2x.trixnity.clientserverapi.client.MatrixClientAuthProvider
import de.connect2x.trixnity.clientserverapi.client.MatrixClientServerApiClient
import de.connect2x.trixnity.clientserverapi.client.MatrixClientServerApiClientFactory
import de.connect2x.trixnity.clientserverapi.client.SyncBatchTokenStore
import de.connect2x.trixnity.core.model.UserId
import de.connect2x.trixnity.core.serialization.events.EventContentSerializerMappings
import de.connect2x.trixnity.utils.RetryFlowDelayConfig
import io.ktor.client.HttpClientConfig
import io.ktor.client.engine.HttpClientEngine
import io.ktor.client.statement.HttpResponse
import kotlinx.serialization.json.Json
import kotlin.coroutines.CoroutineContext

/**
 * Makes a rejected token an ordinary failure. Trixnity would wipe its store table by table while we read from it, and
 * for a moment an encrypted room would look plain.
 */
internal object KeepsStoreOnLogout : MatrixClientServerApiClientFactory {
    override fun create(
        authProvider: MatrixClientAuthProvider,
        eventContentSerializerMappings: EventContentSerializerMappings,
        json: Json,
        syncBatchTokenStore: SyncBatchTokenStore,
        syncErrorDelayConfig: RetryFlowDelayConfig,
        coroutineContext: CoroutineContext,
        asUserId: UserId?,
        asDeviceId: String?,
        httpClientEngine: HttpClientEngine?,
        httpClientConfig: (HttpClientConfig<*>.() -> Unit)?,
    ): MatrixClientServerApiClient =
        super.create(
            object : MatrixClientAuthProvider by authProvider {
                override suspend fun refreshToken(response: HttpResponse) = false
            },
            eventContentSerializerMappings,
            json,
            syncBatchTokenStore,
            syncErrorDelayConfig,
            coroutineContext,
            asUserId,
            asDeviceId,
            httpClientEngine,
            httpClientConfig,
        )
}
