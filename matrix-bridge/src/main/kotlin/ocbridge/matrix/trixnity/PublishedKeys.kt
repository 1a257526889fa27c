package ocbridge.matrix.trixnity

import kotlinx.serialization.json.JsonObject
import kotlinx.serialization.json.buildJsonObject
import kotlinx.serialization.json.putJsonArray
import kotlinx.serialization.json.putJsonObject

/** What other people's clients see of the bot's device. */
internal class PublishedKeys private constructor(
    answer: JsonObject,
    login: Login,
) {
    private val device = answer.at("device_keys", login.user, login.device)

    /** Null until the device has uploaded its keys. */
    val fingerprint: String? = device.at("keys").text("ed25519:${login.device}")

    val hasIdentity: Boolean = answer.at("master_keys", login.user).isNotEmpty()

    val isCrossSigned: Boolean =
        answer.at("self_signing_keys", login.user, "keys").keys.any { it in device.at("signatures", login.user) }

    companion object {
        suspend fun of(
            login: Login,
            homeserver: Homeserver,
        ): PublishedKeys {
            val query = buildJsonObject { putJsonObject("device_keys") { putJsonArray(login.user) {} } }
            return PublishedKeys(homeserver.using(login.token.value).post("keys", "query", body = query), login)
        }
    }
}
