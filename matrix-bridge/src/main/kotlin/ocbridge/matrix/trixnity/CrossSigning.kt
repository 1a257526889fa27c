package ocbridge.matrix.trixnity

import de.connect2x.trixnity.client.key
import de.connect2x.trixnity.client.key.KeySecretService
import de.connect2x.trixnity.client.key.KeyTrustService
import de.connect2x.trixnity.client.key.MasterKeyInvalidException
import de.connect2x.trixnity.client.store.GlobalAccountDataStore
import de.connect2x.trixnity.client.store.KeyStore
import de.connect2x.trixnity.clientserverapi.client.UIA
import de.connect2x.trixnity.clientserverapi.model.authentication.IdentifierType
import de.connect2x.trixnity.clientserverapi.model.uia.AuthenticationRequest
import de.connect2x.trixnity.core.MatrixServerException
import de.connect2x.trixnity.core.model.events.ClientEvent.GlobalAccountDataEvent
import de.connect2x.trixnity.core.model.events.GlobalAccountDataEventContent
import de.connect2x.trixnity.core.model.events.m.secretstorage.DefaultSecretKeyEventContent
import de.connect2x.trixnity.core.model.events.m.secretstorage.SecretKeyEventContent.AesHmacSha2Key
import de.connect2x.trixnity.crypto.SecretType
import de.connect2x.trixnity.crypto.core.SecureRandom
import de.connect2x.trixnity.crypto.core.createAesHmacSha2MacFromKey
import de.connect2x.trixnity.crypto.key.checkRecoveryKey
import de.connect2x.trixnity.crypto.key.decodeRecoveryKey
import de.connect2x.trixnity.crypto.key.encodeRecoveryKey
import io.ktor.http.HttpStatusCode
import ocbridge.common.settings.Secret
import org.slf4j.LoggerFactory
import java.util.Base64

private val log = LoggerFactory.getLogger(CrossSigning::class.java)

/** Signs the device with the account's identity, creating one if there is none. It never replaces an identity. */
internal class CrossSigning(
    device: Device,
    private val folder: DeviceFolder,
    private val password: Secret?,
) {
    private val trixnity = device.trixnity
    private val user = trixnity.userId
    private val keyFile = folder.recoveryKeyFile

    /** A problem that only the admin can fix. */
    private class SigningBlocked(
        causeAndCure: String,
    ) : Exception(causeAndCure)

    /** An unsigned device works with most clients, so such a problem is logged and the bot goes on. */
    suspend fun ensure(published: PublishedKeys) {
        if (published.isCrossSigned) return
        try {
            if (published.hasIdentity) signWithRecoveryKey() else createIdentity()
            log.info("Cross-signed the device {}. Keep a copy of {}", trixnity.deviceId, keyFile)
        } catch (blocked: SigningBlocked) {
            log.error(
                "The bot's device is not cross-signed, so clients that trust only signed devices send it no keys. {}",
                blocked.message,
            )
        }
    }

    private suspend fun createIdentity() {
        // On disk before the homeserver hears of it, so that no crash leaves an identity without its key.
        val key = savedKey() ?: SecureRandom.nextBytes(KEY_BYTES).also { folder.saveRecoveryKey(encodeRecoveryKey(it)) }
        val iv = SecureRandom.nextBytes(IV_BYTES)
        val description =
            AesHmacSha2Key(iv = Base64.getEncoder().encodeToString(iv), mac = createAesHmacSha2MacFromKey(key, iv))
        var outcome =
            trixnity.key
                .bootstrapCrossSigning(key, description)
                .result
                .getOrThrow()
        if (outcome is UIA.Step && password != null) {
            val proof = AuthenticationRequest.Password(IdentifierType.User(user.full), password.value)
            outcome = outcome.authenticate(proof).getOrThrow()
        }
        if (outcome !is UIA.Success) {
            throw SigningBlocked(
                "The homeserver wants a password to create an identity. Check MATRIX_PASSWORD and restart.",
            )
        }
    }

    private suspend fun signWithRecoveryKey() {
        val key = savedKey() ?: throw withoutKey("$keyFile is missing")
        val keyId = (accountData("m.secret_storage.default_key") as? DefaultSecretKeyEventContent)?.key
        val description = keyId?.let { accountData("m.secret_storage.key.$it") } as? AesHmacSha2Key
        if (description == null || checkRecoveryKey(key, description).isFailure) {
            throw withoutKey("$keyFile does not open it")
        }
        for (secret in SECRETS) {
            val sealed = accountData(secret.id) ?: throw withoutKey("the homeserver does not hold ${secret.id}")
            trixnity.di.get<GlobalAccountDataStore>().save(GlobalAccountDataEvent(sealed))
        }
        with(trixnity.di.get<KeyStore>()) {
            // What the store remembers may belong to an earlier identity.
            updateSecrets { emptyMap() }
            updateOutdatedKeys { it + user }
        }
        trixnity.di.get<KeySecretService>().decryptOrCreateMissingSecrets(key, keyId, description)
        trixnity.di.get<KeyTrustService>().checkOwnAdvertisedMasterKeyAndVerifySelf(key, keyId, description).onFailure {
            throw if (it is MasterKeyInvalidException) withoutKey("$keyFile belongs to an earlier one") else it
        }
    }

    private fun savedKey(): ByteArray? =
        folder.recoveryKey()?.let { text ->
            runCatching { decodeRecoveryKey(text) }.getOrElse {
                throw SigningBlocked(
                    "$keyFile is not a recovery key. Put the key of BOT_MXID in it, alone, and restart.",
                )
            }
        }

    private suspend fun accountData(type: String): GlobalAccountDataEventContent? =
        trixnity.api.user.getAccountData(type, user).getOrElse {
            if ((it as? MatrixServerException)?.statusCode == HttpStatusCode.NotFound) null else throw it
        }

    private fun withoutKey(why: String) =
        SigningBlocked(
            "BOT_MXID ($user) has an identity, but $why. Put the account's recovery key in that file and restart. " +
                "If the key is lost, reset the identity and set up recovery in a Matrix client to get a new one.",
        )

    private companion object {
        const val KEY_BYTES = 32
        const val IV_BYTES = 16
        val SECRETS = listOf(SecretType.M_CROSS_SIGNING_MASTER, SecretType.M_CROSS_SIGNING_SELF_SIGNING)
    }
}
