package ocbridge.matrix.trixnity

import kotlinx.serialization.json.JsonObject
import kotlinx.serialization.json.buildJsonObject
import kotlinx.serialization.json.put
import ocbridge.common.settings.Secret
import ocbridge.matrix.client.MatrixAccount
import ocbridge.matrix.client.MatrixException
import org.slf4j.LoggerFactory

private val log = LoggerFactory.getLogger(Logins::class.java)

/** Reuses the saved login while it works, since logins are rate-limited and each makes a new, visible device. */
internal class Logins(
    private val account: MatrixAccount,
    private val folder: DeviceFolder,
    private val homeserver: Homeserver,
) {
    private val user = account.user.value
    private val address = account.homeserver.toString().removeSuffix("/")

    /** Why the saved login is no good, if it is not. */
    private var invalidReason: String? = null

    /** Whether only the token is lost, so that the next login keeps the device and its keys. */
    private var keepsDevice = false

    /** Kept while the disk is full, or each try would make another device. */
    private var unsaved: Login? = null

    suspend fun current(): Login {
        val saved = saved()
        if (saved != null && needsReplacing(saved)) {
            discard("The bot's device comes from a backup, and lacks the keys that it was sent since.")
        }
        if (saved != null && invalidReason == null) return saved
        val fresh = unsaved ?: logIn(saved)
        unsaved = fresh
        folder.saveLogin(fresh)
        unsaved = null
        invalidReason = null
        keepsDevice = false
        val which = if (fresh.device == saved?.device) "same" else "new"
        log.info("Logged in to Matrix as {}, on the {} device {}", user, which, fresh.device)
        return fresh
    }

    fun saved(): Login? = folder.login()?.also(::requireSameAccount)

    /** Nobody sends a device the same key twice, so a restored one is replaced if it can be. */
    fun needsReplacing(saved: Login) = saved.isRestored && account.password != null

    /** The next [current] replaces the saved login. */
    fun discard(why: String) {
        invalidReason = why
        keepsDevice = false
    }

    /** The next [current] gets a new token for the saved device. */
    fun expire() {
        invalidReason = "The bot's access token has expired."
        keepsDevice = true
    }

    private fun requireSameAccount(saved: Login) {
        if (saved.user != user) {
            throw FatalFailure(
                "BOT_MXID is $user, but ${folder.path} holds a device of ${saved.user}. " +
                    "Set BOT_MXID back, or move that folder away to change accounts.",
            )
        }
        if (saved.homeserver.removeSuffix("/") != address) {
            throw FatalFailure(
                "MATRIX_HOMESERVER_URL is $address, but ${folder.path} holds a device on ${saved.homeserver}. " +
                    "If the same homeserver has a new address, write it in ${folder.loginFile}. " +
                    "Otherwise set MATRIX_HOMESERVER_URL back, or move that folder away.",
            )
        }
    }

    /** Saves nothing. */
    suspend fun logIn(lost: Login?): Login {
        val token = account.accessToken?.takeIf { it != lost?.token }
        var obstacle = invalidReason ?: lost?.let { "The homeserver has logged the bot's device out." }
        if (token != null) {
            if (token.value.any { it !in '!'..'~' }) {
                throw FatalFailure("MATRIX_ACCESS_TOKEN holds a space or a character that no token has. Copy it again.")
            }
            try {
                val login =
                    loginOf(token, homeserver.using(token.value).get("account", "whoami"), "MATRIX_ACCESS_TOKEN")
                if (login.device == lost?.device) return lost.copy(token = token)
                if (PublishedKeys.of(login, homeserver).fingerprint == null) return login
                obstacle = "MATRIX_ACCESS_TOKEN belongs to the device ${login.device}, whose keys are kept elsewhere."
            } catch (_: TokenRejected) {
                obstacle = "The homeserver does not accept MATRIX_ACCESS_TOKEN."
            }
        }
        val password =
            account.password ?: throw FatalFailure(
                "$obstacle Set MATRIX_PASSWORD, or set MATRIX_ACCESS_TOKEN to the token of a fresh login " +
                    "that no other client has used.",
            )
        obstacle?.let { log.warn("{} Logging in with MATRIX_PASSWORD.", it) }
        return logInWith(password, lost?.device.takeIf { keepsDevice })
    }

    /** With no [device], the homeserver makes one. */
    private suspend fun logInWith(
        password: Secret,
        device: String?,
    ): Login {
        val request =
            buildJsonObject {
                put("type", "m.login.password")
                put("identifier", textFields("type" to "m.id.user", "user" to user))
                put("password", password.value)
                put("initial_device_display_name", "ocbridge")
                device?.let { put("device_id", it) }
            }
        val answer =
            try {
                homeserver.post("login", body = request)
            } catch (refusal: MatrixException.Refused) {
                throw FatalFailure(
                    "Cannot log in as $user: ${refusal.message}. Check MATRIX_PASSWORD, BOT_MXID and " +
                        "MATRIX_HOMESERVER_URL. If the homeserver takes no passwords, set MATRIX_ACCESS_TOKEN.",
                )
            }
        val token = answer.text("access_token") ?: throw unavailable("the homeserver gave no access token")
        try {
            return loginOf(Secret(token), answer, "MATRIX_PASSWORD")
        } catch (wrongAccount: FatalFailure) {
            runCatching { homeserver.using(token).post("logout") }
            throw wrongAccount
        }
    }

    private fun loginOf(
        token: Secret,
        answer: JsonObject,
        setting: String,
    ): Login {
        val owner = answer.text("user_id")
        if (owner != user) throw FatalFailure("$setting logs in as $owner, but BOT_MXID is $user. Correct one of them.")
        val device =
            answer.text("device_id") ?: throw FatalFailure(
                "$setting gives no device, which encryption needs. Use the token of an ordinary login.",
            )
        return Login(address, user, device, token)
    }
}
