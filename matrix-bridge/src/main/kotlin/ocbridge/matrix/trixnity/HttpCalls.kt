package ocbridge.matrix.trixnity

import kotlinx.coroutines.suspendCancellableCoroutine
import okhttp3.Call
import okhttp3.Callback
import okhttp3.HttpUrl
import okhttp3.OkHttpClient
import okhttp3.Request
import okhttp3.Response
import java.io.IOException
import java.util.concurrent.TimeUnit
import kotlin.time.Duration

/** The [limit] covers the whole call, with its redirects and [read]. */
internal suspend fun <T> OkHttpClient.await(
    request: Request,
    limit: Duration,
    read: (Response) -> T,
): T =
    suspendCancellableCoroutine { waiting ->
        val call = newCall(request)
        call.timeout().timeout(limit.inWholeMilliseconds, TimeUnit.MILLISECONDS)
        waiting.invokeOnCancellation { call.cancel() }
        call.enqueue(
            object : Callback {
                override fun onFailure(
                    call: Call,
                    e: IOException,
                ) = waiting.resumeWith(Result.failure(e))

                override fun onResponse(
                    call: Call,
                    response: Response,
                ) = waiting.resumeWith(runCatching { response.use(read) })
            },
        )
    }

/** A GET with no token. It follows OkHttp's maximum of 20 redirects, but none that leaves an HTTPS [url] for HTTP. */
internal suspend fun <T> OkHttpClient.getFollowingRedirects(
    url: HttpUrl,
    limit: Duration,
    read: (Response) -> T,
): T =
    newBuilder()
        .followRedirects(true)
        .followSslRedirects(!url.isHttps)
        .build()
        .await(Request(url), limit, read)

/** Null if [link] is no HTTP address, has credentials in it, or would leave HTTPS. */
internal fun HttpUrl.resolveSafely(link: String): HttpUrl? =
    resolve(link)?.takeIf { (it.isHttps || !isHttps) && it.username.isEmpty() && it.password.isEmpty() }

/** Null if the body is longer than [maxBytes]. */
internal fun Response.bytesUpTo(maxBytes: Int): ByteArray? {
    val source = body.source()
    val isTooLong = body.contentLength() > maxBytes || source.request(maxBytes + 1L)
    return if (isTooLong) null else source.readByteArray()
}

/** Passes the body on in pieces. False if it is longer than [maxBytes]. */
internal fun Response.readUpTo(
    maxBytes: Int,
    take: (ByteArray) -> Unit,
): Boolean {
    if (body.contentLength() > maxBytes) return false
    val source = body.source()
    var total = 0L
    while (!source.exhausted()) {
        val piece = source.buffer.readByteArray()
        total += piece.size
        if (total > maxBytes) return false
        take(piece)
    }
    return true
}
