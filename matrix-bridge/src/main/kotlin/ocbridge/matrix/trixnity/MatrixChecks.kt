package ocbridge.matrix.trixnity

import de.connect2x.trixnity.core.model.events.m.secretstorage.SecretKeyEventContent.AesHmacSha2Key
import de.connect2x.trixnity.crypto.key.checkRecoveryKey
import de.connect2x.trixnity.crypto.key.decodeRecoveryKey
import kotlinx.serialization.json.JsonArray
import kotlinx.serialization.json.JsonPrimitive
import ocbridge.common.settings.Finding
import ocbridge.common.settings.SetupException
import ocbridge.matrix.client.MatrixAccount
import ocbridge.matrix.client.MatrixException
import ocbridge.matrix.client.RoomId
import java.io.IOException
import java.util.function.Consumer
import kotlin.io.path.exists

/** `doctor`'s Matrix checks. They neither open the store nor sync, so a running daemon is not disturbed. */
class MatrixChecks(
    private val account: MatrixAccount,
    private val report: Consumer<Finding>,
) {
    private val folder = DeviceFolder(account)
    private val keyFile = folder.recoveryKeyFile

    /** @property isSaved whether the daemon goes on with this device, rather than making a new one */
    private class Access(
        val login: Login,
        val isSaved: Boolean,
        val keys: PublishedKeys,
    )

    fun run() =
        AccountProbe(account.homeserver).use { probe ->
            var access: Access? = null
            check(probe, LOGIN) { describe(logIn(probe).also { access = it }) }
            check(probe, ENCRYPTION) { encryption(access) }
            check(probe, SIGNING) {
                access?.let { crossSigning(it, probe.homeserver.using(it.login.token.value)) }
                    ?: Finding.skip(SIGNING, "needs a login")
            }
            check(probe, ROOMS) {
                access?.let { rooms(probe.homeserver.using(it.login.token.value)) }
                    ?: Finding.skip(ROOMS, "needs a login")
            }
        }

    private fun check(
        probe: AccountProbe,
        name: String,
        test: suspend () -> Finding,
    ) = report.accept(
        try {
            probe.withSetupErrors(test)
        } catch (failure: SetupException) {
            Finding.fail(name, failure.message.orEmpty())
        },
    )

    private suspend fun logIn(probe: AccountProbe): Access {
        val logins = Logins(account, folder, probe.homeserver)
        val saved = readable { logins.saved() }
        if (saved != null && !logins.needsReplacing(saved)) {
            try {
                return Access(saved, true, PublishedKeys.of(saved, probe.homeserver))
            } catch (_: TokenRejected) {
                // The daemon would log in again, as follows.
            }
        }
        val trial = probe.logIn(account, saved)
        return Access(trial, false, PublishedKeys.of(trial, probe.homeserver))
    }

    private fun describe(access: Access): Finding {
        val device = if (access.isSaved) "on the device ${access.login.device}" else "which the daemon will log in as"
        return Finding.ok(LOGIN, "${access.login.user}, $device")
    }

    private fun encryption(access: Access?): Finding {
        NativeCrypto.load()
        return when {
            access?.keys?.fingerprint == null -> {
                Finding.ok(ENCRYPTION, "the library loads")
            }

            folder.hasStore() -> {
                Finding.ok(ENCRYPTION, "the library loads, and the device's keys are published")
            }

            account.password != null -> {
                Finding.warn(ENCRYPTION, "${folder.storeName} is gone: the bot will be a new device")
            }

            else -> {
                Finding.fail(
                    ENCRYPTION,
                    "${folder.storeName} is gone, with the device's keys. " +
                        "Set MATRIX_PASSWORD, or set MATRIX_ACCESS_TOKEN to the token of a fresh login.",
                )
            }
        }
    }

    private suspend fun crossSigning(
        access: Access,
        homeserver: Homeserver,
    ): Finding {
        val keys = access.keys
        val obstacle = if (keys.hasIdentity) recoveryKeyProblem(homeserver) else null
        val cure = "Put the recovery key of BOT_MXID in that file and restart; a Matrix client can make a new one."
        return when {
            keys.isCrossSigned && obstacle == null -> {
                Finding.ok(SIGNING, "the device is signed")
            }

            keys.isCrossSigned -> {
                Finding.warn(
                    SIGNING,
                    "the device is signed, but a new one could not be: $obstacle. $cure",
                )
            }

            obstacle != null -> {
                Finding.fail(SIGNING, "The account has an identity, but $obstacle. $cure")
            }

            keys.fingerprint == null -> {
                Finding.ok(SIGNING, "the daemon will sign its new device")
            }

            else -> {
                Finding.fail(SIGNING, "The device is not signed. Check MATRIX_PASSWORD, restart, and read the log.")
            }
        }
    }

    private suspend fun recoveryKeyProblem(homeserver: Homeserver): String? {
        val text = readable { folder.recoveryKey() } ?: return "$keyFile is missing"
        val key = runCatching { decodeRecoveryKey(text) }.getOrElse { return "$keyFile is not a recovery key" }

        suspend fun accountData(type: String) =
            try {
                homeserver.get("user", account.user.value, "account_data", "m.secret_storage.$type")
            } catch (_: MatrixException.Refused) {
                NO_FIELDS
            }
        val description = accountData("default_key").text("key")?.let { accountData("key.$it") }
        val opens =
            description?.text("mac") != null &&
                checkRecoveryKey(
                    key,
                    AesHmacSha2Key(iv = description.text("iv"), mac = description.text("mac")),
                ).isSuccess
        return if (opens) null else "$keyFile does not open the identity"
    }

    private suspend fun rooms(homeserver: Homeserver): Finding {
        val joined = homeserver.get("joined_rooms")["joined_rooms"] as? JsonArray
        val levels = PowerLevels(homeserver, account.user.value)
        val muted =
            joined.orEmpty().mapNotNull { (it as? JsonPrimitive)?.content }.mapNotNull { room ->
                levels.mute(room)?.let { mute ->
                    val name = RoomId(room).withName(homeserver.stateOf(room, "m.room.name")?.text("name").orEmpty())
                    "$name, where it has power level ${mute.level} and needs ${mute.needed}"
                }
            }
        if (muted.isEmpty()) return Finding.ok(ROOMS, "no room forbids the bot to speak")
        return Finding.warn(
            ROOMS,
            "the bot may not speak, and so runs no prompt, in ${muted.joinToString("; in ")}. " +
                "Raise its level in the room's settings.",
        )
    }

    private fun <T> readable(read: () -> T): T =
        try {
            read()
        } catch (failure: IOException) {
            throw FatalFailure("${folder.path} cannot be read ($failure). Check DATA_DIR and its owner.")
        }

    private companion object {
        const val LOGIN = "Matrix login"
        const val ENCRYPTION = "encryption"
        const val SIGNING = "cross-signing"
        const val ROOMS = "rooms"
    }
}
