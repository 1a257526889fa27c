package ocbridge.matrix.trixnity

import kotlinx.serialization.json.JsonObject
import kotlinx.serialization.json.add
import kotlinx.serialization.json.buildJsonObject
import kotlinx.serialization.json.put
import kotlinx.serialization.json.putJsonArray
import kotlinx.serialization.json.putJsonObject
import ocbridge.matrix.client.MatrixException
import okio.ByteString.Companion.decodeBase64
import okio.HashingSink
import okio.Sink
import okio.Source
import okio.buffer
import okio.cipherSource
import java.security.MessageDigest
import java.security.SecureRandom
import java.util.Base64
import javax.crypto.Cipher
import javax.crypto.spec.IvParameterSpec
import javax.crypto.spec.SecretKeySpec

/** Matrix's encrypted attachments: AES-256 in counter mode, with a SHA-256 of the ciphertext. */
internal object FileCipher {
    private const val ALGORITHM = "A256CTR"
    private const val KEY_BYTES = 32
    private const val IV_BYTES = 16
    private const val HASH_BYTES = 32
    private val random = SecureRandom()

    /** Writes the ciphertext of [size] bytes to [target], and returns a content's `file` but for its `url`. */
    fun encrypt(
        source: Source,
        size: Long,
        target: Sink,
    ): JsonObject {
        val key = ByteArray(KEY_BYTES).also(random::nextBytes)
        // The second half is the counter, which starts at zero.
        val iv = ByteArray(IV_BYTES / 2).also(random::nextBytes).copyOf(IV_BYTES)
        val encryptor = cipher(Cipher.ENCRYPT_MODE, key, iv)
        val hashing = HashingSink.sha256(target)
        hashing.buffer().write(source.cipherSource(encryptor), size).emit()
        val base64 = Base64.getEncoder().withoutPadding()
        return buildJsonObject {
            put("v", "v2")
            putJsonObject("key") {
                put("kty", "oct")
                put("alg", ALGORITHM)
                put("ext", true)
                putJsonArray("key_ops") {
                    add("encrypt")
                    add("decrypt")
                }
                put("k", Base64.getUrlEncoder().withoutPadding().encodeToString(key))
            }
            put("iv", base64.encodeToString(iv))
            putJsonObject("hashes") { put("sha256", base64.encodeToString(hashing.hash.toByteArray())) }
        }
    }

    /** Decrypts piece by piece. Nothing that it returned may be used unless [finish] succeeds. */
    class Decryption(
        file: JsonObject,
    ) {
        init {
            if (file.at("key").text("alg") != ALGORITHM) throw corrupt("cipher is unknown")
        }

        private val expected = file.at("hashes").bytes("sha256", HASH_BYTES)
        private val digest = MessageDigest.getInstance("SHA-256")
        private val aes = cipher(Cipher.DECRYPT_MODE, file.at("key").bytes("k", KEY_BYTES), file.bytes("iv", IV_BYTES))

        fun update(ciphertext: ByteArray): ByteArray {
            digest.update(ciphertext)
            return aes.update(ciphertext) ?: ByteArray(0)
        }

        fun finish(): ByteArray {
            if (!MessageDigest.isEqual(digest.digest(), expected)) throw corrupt("hash does not match")
            return aes.doFinal()
        }
    }

    private fun cipher(
        mode: Int,
        key: ByteArray,
        iv: ByteArray,
    ): Cipher {
        val cipher = Cipher.getInstance("AES/CTR/NoPadding")
        cipher.init(mode, SecretKeySpec(key, "AES"), IvParameterSpec(iv))
        return cipher
    }

    private fun JsonObject.bytes(
        name: String,
        size: Int,
    ): ByteArray =
        text(name)?.decodeBase64()?.takeIf { it.size == size }?.toByteArray() ?: throw corrupt("$name is malformed")

    private fun corrupt(why: String) = MatrixException.Refused("the attachment's $why", null)
}
