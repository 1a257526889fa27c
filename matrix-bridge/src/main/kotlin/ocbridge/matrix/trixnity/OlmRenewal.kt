package ocbridge.matrix.trixnity

import de.connect2x.trixnity.core.model.UserId
import de.connect2x.trixnity.core.model.events.m.DummyEventContent
import de.connect2x.trixnity.crypto.olm.OlmEncryptionService
import de.connect2x.trixnity.crypto.olm.OlmStore
import kotlinx.coroutines.withTimeoutOrNull
import kotlinx.serialization.json.buildJsonObject
import kotlinx.serialization.json.encodeToJsonElement
import kotlinx.serialization.json.putJsonObject
import org.slf4j.LoggerFactory
import java.util.UUID
import kotlin.time.Duration.Companion.seconds

private val log = LoggerFactory.getLogger(OlmRenewal::class.java)

/**
 * A backup has no Olm sessions, but other devices would go on sending room keys through theirs. An empty message in a
 * new session makes them change to it.
 */
internal class OlmRenewal(
    private val device: Device,
    private val homeserver: Homeserver,
) {
    private val trixnity = device.trixnity

    /** Someone whose homeserver is down must not keep the bot from starting. */
    suspend fun run() {
        for (user in knownUsers() - trixnity.userId) {
            if (withTimeoutOrNull(LIMIT_PER_USER) { renewAll(user) } != true) {
                log.warn("A device of {} was not reached, so the restored bot may be unable to read it at first", user)
            }
        }
    }

    private fun knownUsers(): List<UserId> =
        device.connection.createStatement().use {
            val rows = it.executeQuery("SELECT user_id FROM device_keys")
            buildList { while (rows.next()) add(UserId(rows.getString(1))) }
        }

    private suspend fun renewAll(user: UserId): Boolean {
        val devices = trixnity.di.get<OlmStore>().getDeviceKeys(user)
        return devices.orEmpty().keys.count { !renew(user, it) } == 0
    }

    private suspend fun renew(
        user: UserId,
        peer: String,
    ): Boolean {
        val olm = trixnity.di.get<OlmEncryptionService>()
        val sealed = olm.encryptOlm(DummyEventContent, user, peer, true).getOrElse { return false }
        val body =
            buildJsonObject {
                putJsonObject("messages") {
                    putJsonObject(user.full) { put(peer, trixnity.api.json.encodeToJsonElement(sealed)) }
                }
            }
        homeserver.put("sendToDevice", "m.room.encrypted", UUID.randomUUID().toString(), body = body)
        return true
    }

    private companion object {
        val LIMIT_PER_USER = 20.seconds
    }
}
