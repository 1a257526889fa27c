package ocbridge.matrix.trixnity

import kotlinx.serialization.json.JsonObject
import ocbridge.matrix.client.UploadSource
import okhttp3.MediaType.Companion.toMediaTypeOrNull
import okhttp3.RequestBody
import okio.BufferedSink
import okio.source
import kotlin.time.Duration
import kotlin.time.Duration.Companion.seconds

/** Streams an upload, and encrypts it on the way if asked to. */
internal class UploadBody(
    private val data: UploadSource,
    private val size: Long,
    private val mimeType: String,
    private val encrypted: Boolean,
) : RequestBody() {
    /** A content's `file` but for its `url`, once an encrypted body has been written whole. */
    @Volatile
    var secrets: JsonObject? = null
        private set

    override fun contentType() = (if (encrypted) "application/octet-stream" else mimeType).toMediaTypeOrNull()

    override fun contentLength() = size

    override fun writeTo(sink: BufferedSink) {
        secrets = null
        data.open().source().use { source ->
            if (encrypted) secrets = FileCipher.encrypt(source, size, sink) else sink.write(source, size)
        }
    }

    companion object {
        private const val SLOWEST_BYTES_PER_SECOND = 100_000

        /** What an upload may take beyond the limit of any call. */
        fun extraTime(size: Long): Duration = (size / SLOWEST_BYTES_PER_SECOND).seconds
    }
}
