package ocbridge.matrix.trixnity

import kotlinx.serialization.json.JsonObject
import ocbridge.matrix.client.MatrixException
import ocbridge.matrix.client.UploadSource
import java.io.ByteArrayOutputStream
import java.io.IOException
import java.io.OutputStream
import java.io.UncheckedIOException
import kotlin.time.Duration

/** The files that messages point to. */
internal class Attachments(
    private val homeserver: Homeserver,
) {
    /** Null if it is longer than [maxBytes]. */
    suspend fun download(
        contentJson: String,
        maxBytes: Int,
    ): ByteArray? {
        val data = ByteArrayOutputStream()
        return if (download(contentJson, maxBytes, Homeserver.MEDIA_LIMIT, data)) data.toByteArray() else null
    }

    /** False if it is longer than [maxBytes]. The hash is known only once all is written. */
    suspend fun download(
        contentJson: String,
        maxBytes: Int,
        limit: Duration,
        target: OutputStream,
    ): Boolean {
        val content = parseObject(contentJson) ?: NO_FIELDS
        val file = content["file"] as? JsonObject
        val address =
            MXC.matchEntire((file ?: content).text("url").orEmpty())
                ?: throw MatrixException.Refused("the attachment has no mxc address", null)
        val (server, mediaId) = address.destructured
        val decryption = file?.let(FileCipher::Decryption)
        val isWhole =
            homeserver.download(server, mediaId, limit) { response ->
                response.readUpTo(maxBytes) { write(target, decryption?.update(it) ?: it) }
            }
        if (isWhole && decryption != null) write(target, decryption.finish())
        return isWhole
    }

    /** Unchecked, so that a full disk is not taken for a broken connection. */
    private fun write(
        target: OutputStream,
        bytes: ByteArray,
    ) = try {
        target.write(bytes)
    } catch (failure: IOException) {
        throw UncheckedIOException(failure)
    }

    suspend fun upload(
        data: UploadSource,
        size: Long,
        mimeType: String,
        encrypted: Boolean,
    ): JsonObject {
        if (size > UNCHECKED_UPLOAD_BYTES) requireWithinLimit(size)
        val body = UploadBody(data, size, mimeType, encrypted)
        val address = homeserver.upload(body).text("content_uri")
        val url = textFields("url" to (address ?: throw unavailable("the homeserver gave the upload no address")))
        if (!encrypted) return url
        val secrets = body.secrets ?: throw unavailable("the homeserver answered before the upload's end")
        return JsonObject(mapOf("file" to JsonObject(secrets + url)))
    }

    /** A homeserver may hang up on a body that is far too long, which would look like an outage. */
    private suspend fun requireWithinLimit(size: Long) {
        val limit =
            try {
                homeserver.getV1("media", "config", query = emptyMap()).number("m.upload.size")
            } catch (_: MatrixException) {
                null
            }
        if (limit != null && size > limit) throw MatrixException.Refused("M_TOO_LARGE ($size > $limit)", null)
    }

    private companion object {
        const val UNCHECKED_UPLOAD_BYTES = 1_000_000

        /** Neither part can be "..", or hold a slash. */
        val MXC = Regex("""mxc://([\w\[][\w.:\[\]-]{0,260})/([\w-]{1,255})""")
    }
}
