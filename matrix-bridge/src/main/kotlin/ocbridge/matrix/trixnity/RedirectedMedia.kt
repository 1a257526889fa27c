package ocbridge.matrix.trixnity

import ocbridge.matrix.client.MatrixException
import okhttp3.HttpUrl
import okhttp3.OkHttpClient
import okhttp3.Response
import java.io.IOException
import java.net.ProtocolException
import kotlin.time.Duration

/** A file that the homeserver keeps elsewhere, as on a CDN. The link may be signed, so no failure quotes it. */
internal class RedirectedMedia(
    private val from: HttpUrl,
    private val location: String?,
) {
    suspend fun <T> download(
        http: OkHttpClient,
        limit: Duration,
        read: (Response) -> T,
    ): T {
        val url = location?.let(from::resolveSafely) ?: throw refused("its address is missing or unsafe")
        try {
            return http.getFollowingRedirects(url, limit) {
                when {
                    it.isSuccessful -> read(it)
                    it.code >= 500 || it.code in setOf(408, 429) -> throw unavailable("$FAILED: it answered ${it.code}")
                    else -> throw refused("it answered ${it.code}")
                }
            }
        } catch (failure: IOException) {
            // OkHttp has no type of its own for this, and a body that is cut short is a ProtocolException too.
            val isLoop = failure is ProtocolException && failure.message.orEmpty().startsWith("Too many follow-up")
            throw if (isLoop) refused("it redirects without end") else unavailable("$FAILED: ${failure.javaClass.name}")
        }
    }

    private fun refused(why: String) = MatrixException.Refused("$FAILED: $why", null)

    private companion object {
        const val FAILED = "the homeserver's media store gave no file"
    }
}
