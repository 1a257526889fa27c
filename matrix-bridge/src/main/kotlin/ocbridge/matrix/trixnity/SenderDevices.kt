package ocbridge.matrix.trixnity

import de.connect2x.trixnity.client.store.KeySignatureTrustLevel
import de.connect2x.trixnity.client.store.KeyStore
import de.connect2x.trixnity.core.model.UserId
import de.connect2x.trixnity.crypto.olm.StoredInboundMegolmSession
import kotlinx.coroutines.flow.first
import kotlinx.coroutines.withTimeoutOrNull
import ocbridge.matrix.client.Reading.Origin
import kotlin.time.Duration.Companion.seconds

/** Decrypting proves only that someone had the room key. This tells whose device made it. */
internal class SenderDevices(
    device: Device,
) {
    private val keys = device.trixnity.di.get<KeyStore>()

    /** Null while the sender's devices are not known. */
    suspend fun originOf(
        session: StoredInboundMegolmSession,
        sender: UserId,
    ): Origin? {
        // A key that was passed on only claims where it came from.
        if (!session.isTrusted) return Origin.FOREIGN_DEVICE
        return withTimeoutOrNull(LOOKUP_LIMIT) {
            lookUp(session, sender).takeIf { it == Origin.TRUSTED_DEVICE } ?: run {
                // The device, or its signature, may be newer than our list.
                keys.updateOutdatedKeys { it + sender }
                lookUp(session, sender)
            }
        }
    }

    /** Waits while the list is outdated. An empty one is what a homeserver gives that cannot reach the sender's. */
    private suspend fun lookUp(
        session: StoredInboundMegolmSession,
        sender: UserId,
    ): Origin? {
        val devices =
            keys
                .getDeviceKeys(sender)
                .first()
                ?.values
                ?.takeIf { it.isNotEmpty() } ?: return null
        // Both keys: anyone can list another's Curve25519 key, but not sign with their Ed25519 key.
        val sessionKeys = setOf(session.senderKey, session.senderSigningKey)
        val device =
            devices.find { device ->
                device.value.signed.keys
                    .map { it.value }
                    .toSet() == sessionKeys
            }
        return when (device?.trustLevel) {
            null -> Origin.FOREIGN_DEVICE
            is KeySignatureTrustLevel.CrossSigned, is KeySignatureTrustLevel.Valid -> Origin.TRUSTED_DEVICE
            else -> Origin.UNSIGNED_DEVICE
        }
    }

    private companion object {
        val LOOKUP_LIMIT = 3.seconds
    }
}
