package ocbridge.matrix.trixnity

import kotlinx.serialization.json.JsonObject
import ocbridge.matrix.client.MatrixException

/** The files that messages point to. */
internal class Attachments(
    private val homeserver: Homeserver,
) {
    /** Null if it is longer than [maxBytes]. */
    suspend fun download(
        contentJson: String,
        maxBytes: Int,
    ): ByteArray? {
        val content = parseObject(contentJson) ?: NO_FIELDS
        val file = content["file"] as? JsonObject
        val address =
            MXC.matchEntire((file ?: content).text("url").orEmpty())
                ?: throw MatrixException.Refused("the attachment has no mxc address", null)
        val (server, mediaId) = address.destructured
        val data = homeserver.download(server, mediaId, maxBytes) ?: return null
        return if (file == null) data else FileCipher.decrypt(data, file)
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
