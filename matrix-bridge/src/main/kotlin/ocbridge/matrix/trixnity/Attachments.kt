package ocbridge.matrix.trixnity

import kotlinx.serialization.json.JsonObject
import ocbridge.matrix.client.MatrixException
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
        data: ByteArray,
        mimeType: String,
        encrypted: Boolean,
    ): JsonObject {
        if (!encrypted) return store(data, mimeType)
        val (ciphertext, secrets) = FileCipher.encrypt(data)
        return JsonObject(mapOf("file" to JsonObject(secrets + store(ciphertext, "application/octet-stream"))))
    }

    private suspend fun store(
        data: ByteArray,
        mimeType: String,
    ): JsonObject {
        val address = homeserver.upload(data, mimeType).text("content_uri")
        return textFields("url" to (address ?: throw unavailable("the homeserver gave the upload no address")))
    }

    private companion object {
        /** Neither part can be "..", or hold a slash. */
        val MXC = Regex("""mxc://([\w\[][\w.:\[\]-]{0,260})/([\w-]{1,255})""")
    }
}
