package ocbridge.matrix.trixnity

import kotlinx.serialization.json.JsonObject
import kotlinx.serialization.json.JsonPrimitive
import ocbridge.common.storage.Fence
import ocbridge.matrix.client.MatrixException
import okhttp3.HttpUrl
import okhttp3.MediaType.Companion.toMediaType
import okhttp3.OkHttpClient
import okhttp3.Request
import okhttp3.RequestBody
import okhttp3.RequestBody.Companion.toRequestBody
import okhttp3.Response
import java.io.IOException
import java.util.concurrent.TimeUnit
import kotlin.time.Duration
import kotlin.time.Duration.Companion.seconds

/**
 * The client-server API as plain JSON, one try per call. Trixnity's own calls drop unknown fields, fail a whole sync
 * on one malformed event, and wait out rate limits.
 */
internal class Homeserver(
    private val http: OkHttpClient,
    val address: HomeserverAddress,
    private val token: String?,
) {
    constructor(http: OkHttpClient, url: HttpUrl) : this(http, HomeserverAddress(http, url), null)

    private val base: HttpUrl get() = address.url

    fun using(token: String) = Homeserver(http, address, token)

    suspend fun get(
        vararg path: String,
        query: Map<String, String?> = emptyMap(),
        limit: Duration = CALL_LIMIT,
    ): JsonObject = call("GET", url(path, query), null, limit)

    /** For the routes that were added under `v1` after the rest had reached `v3`. */
    suspend fun getV1(
        vararg path: String,
        query: Map<String, String?>,
    ): JsonObject = call("GET", url(path, query, "v1"), null, CALL_LIMIT)

    suspend fun post(
        vararg path: String,
        query: Map<String, String?> = emptyMap(),
        body: JsonObject = NO_FIELDS,
    ): JsonObject = call("POST", url(path, query), body, CALL_LIMIT)

    suspend fun put(
        vararg path: String,
        body: JsonObject,
    ): JsonObject = call("PUT", url(path), body, CALL_LIMIT)

    /** Returns the answer, which has the `content_uri`. */
    suspend fun upload(body: RequestBody): JsonObject {
        val url = base.newBuilder().addPathSegments("_matrix/media/v3/upload").build()
        val request = Request.Builder().url(url).post(body)
        return exchange(request, MEDIA_LIMIT + UploadBody.extraTime(body.contentLength()), ::answerOf)
    }

    /** [read] gets the response that holds the file. */
    suspend fun <T> download(
        server: String,
        mediaId: String,
        limit: Duration,
        read: (Response) -> T,
    ): T {
        fun from(route: String) =
            Request.Builder().url(
                base
                    .newBuilder()
                    .addPathSegments(route)
                    .addPathSegment(server)
                    .addPathSegment(mediaId)
                    .build(),
            )
        return try {
            try {
                exchange(from("_matrix/client/v1/media/download"), limit) {
                    if (isUnknownRoute(it)) throw UnknownRoute()
                    read(requireMedia(it))
                }
            } catch (_: UnknownRoute) {
                exchange(from("_matrix/media/v3/download"), limit) { read(requireMedia(it)) }
            }
        } catch (redirect: Redirect) {
            redirect.media.download(http, limit, read)
        }
    }

    private class UnknownRoute : Exception()

    private class Redirect(
        val media: RedirectedMedia,
    ) : Exception()

    private fun isUnknownRoute(response: Response): Boolean =
        response.code in setOf(400, 404, 405) &&
            parseObject(response.peekBody(MAX_ERROR_BYTES).string())?.text("errcode") in setOf(null, "M_UNRECOGNIZED")

    private fun requireMedia(response: Response): Response {
        if (response.isRedirect) throw Redirect(RedirectedMedia(response.request.url, response.header("Location")))
        if (!response.isSuccessful) throw failureOf(response, parseObject(response.peekBody(MAX_ERROR_BYTES).string()))
        return response
    }

    private fun url(
        path: Array<out String>,
        query: Map<String, String?> = emptyMap(),
        version: String = "v3",
    ): HttpUrl {
        val url = base.newBuilder().addPathSegments("_matrix/client/$version")
        path.forEach(url::addPathSegment)
        query.filterValues { it != null }.forEach(url::addQueryParameter)
        return url.build()
    }

    private suspend fun call(
        method: String,
        url: HttpUrl,
        body: JsonObject?,
        limit: Duration,
    ): JsonObject {
        val request = Request.Builder().url(url).method(method, body?.toString()?.toRequestBody(JSON))
        return exchange(request, limit, ::answerOf)
    }

    private suspend fun <T> exchange(
        request: Request.Builder,
        limit: Duration,
        read: (Response) -> T,
    ): T {
        token?.let { request.header("Authorization", "Bearer $it") }
        try {
            return http.await(request.build(), limit, read)
        } catch (failure: IOException) {
            // The pool's idle connections are probably dead too.
            http.connectionPool.evictAll()
            throw MatrixException.Unavailable("no answer from MATRIX_HOMESERVER_URL ($failure)", failure)
        }
    }

    private fun answerOf(response: Response): JsonObject {
        val body = parseObject(response.body.string())
        if (response.isSuccessful && body != null) return body
        throw failureOf(response, body)
    }

    private fun failureOf(
        response: Response,
        body: JsonObject?,
    ): Exception {
        val status = response.code
        val code = body?.text("errcode")
        val answer = listOfNotNull("the homeserver answered $status", code).joinToString(" ")
        return when {
            status == 429 -> {
                MatrixException.RateLimited(retryAfter(response, body))
            }

            status == 401 && code == "M_UNKNOWN_TOKEN" -> {
                TokenRejected(isSoftLogout = body["soft_logout"] == JsonPrimitive(true))
            }

            status >= 500 || status == 401 || status == 408 -> {
                unavailable(answer)
            }

            // A bare 404 also comes from a reverse proxy whose homeserver is restarting.
            status < 400 || (status == 404 && code == null) -> {
                unavailable("MATRIX_HOMESERVER_URL answered $status, and not as a homeserver does: check the address")
            }

            else -> {
                MatrixException.Refused(answer, null, status == 403)
            }
        }
    }

    private fun retryAfter(
        response: Response,
        body: JsonObject?,
    ): java.time.Duration =
        body?.number("retry_after_ms")?.let(java.time.Duration::ofMillis)
            ?: java.time.Duration.ofSeconds(response.header("Retry-After")?.toLongOrNull() ?: DEFAULT_RETRY_SECONDS)

    companion object {
        private val JSON = "application/json".toMediaType()
        private val CALL_LIMIT = 20.seconds
        val MEDIA_LIMIT = 28.seconds
        private const val MAX_ERROR_BYTES = 65_536L
        private const val DEFAULT_RETRY_SECONDS = 5L
        private const val PARALLEL_CALLS = 64

        fun newHttpClient(): OkHttpClient =
            OkHttpClient
                .Builder()
                // A redirect could carry the password to another host.
                .followRedirects(false)
                // Each call has a limit of its own.
                .readTimeout(0, TimeUnit.SECONDS)
                .pingInterval(30, TimeUnit.SECONDS)
                .addNetworkInterceptor(Fence::intercept)
                .build()
                .apply { dispatcher.maxRequestsPerHost = PARALLEL_CALLS }
    }
}
