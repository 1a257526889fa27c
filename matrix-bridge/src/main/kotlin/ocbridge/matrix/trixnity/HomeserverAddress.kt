package ocbridge.matrix.trixnity

import kotlinx.serialization.json.JsonObject
import okhttp3.HttpUrl
import okhttp3.HttpUrl.Companion.toHttpUrlOrNull
import okhttp3.OkHttpClient
import okhttp3.Request
import okhttp3.Response
import org.slf4j.LoggerFactory
import java.io.IOException
import kotlin.time.Duration.Companion.seconds

private val log = LoggerFactory.getLogger(HomeserverAddress::class.java)

/** Where the homeserver is: at the [given] address, or where that one's `.well-known` delegates to. */
internal class HomeserverAddress(
    private val http: OkHttpClient,
    private val given: HttpUrl,
) {
    @Volatile
    var url: HttpUrl = given
        private set

    /** Changes nothing if it finds nothing, so the next call to the homeserver reports what is wrong. */
    suspend fun discover() {
        // An address with a path is no server name.
        if (given.encodedPath != "/") return
        try {
            if (mayBeHomeserver()) return
            val delegate = delegate() ?: return
            if (delegate != url) log.info("{} delegates to the homeserver at {}", given.host, delegate)
            url = delegate
        } catch (failure: IOException) {
            log.debug("Could not ask {} where its homeserver is: {}", given.host, failure.summary())
        }
    }

    /** A homeserver's own `.well-known` names its public address, which an admin may have avoided on purpose. */
    private suspend fun mayBeHomeserver(): Boolean =
        http.await(Request(at("_matrix/client/versions")), LIMIT) {
            it.code >= 500 || it.code == 429 || "versions" in fieldsOf(it)
        }

    private suspend fun delegate(): HttpUrl? =
        http
            .getFollowingRedirects(at(".well-known/matrix/client"), LIMIT, ::fieldsOf)
            .at("m.homeserver")
            .text("base_url")
            ?.takeIf { it.toHttpUrlOrNull() != null }
            ?.let(given::resolveSafely)

    private fun at(path: String) = given.newBuilder().addPathSegments(path).build()

    private fun fieldsOf(response: Response): JsonObject =
        response.takeIf { it.isSuccessful }?.bytesUpTo(MAX_BYTES)?.let { parseObject(it.decodeToString()) } ?: NO_FIELDS

    private companion object {
        const val MAX_BYTES = 65_536
        val LIMIT = 10.seconds
    }
}
