package ocbridge.matrix.trixnity

import ocbridge.common.settings.Secret
import java.nio.file.Files
import java.nio.file.Path
import java.nio.file.StandardCopyOption.ATOMIC_MOVE
import java.nio.file.StandardOpenOption.SYNC
import java.nio.file.StandardOpenOption.WRITE
import java.nio.file.attribute.PosixFilePermissions
import kotlin.io.path.deleteIfExists
import kotlin.io.path.exists
import kotlin.io.path.readText

/** One device of the bot's account. */
internal data class Login(
    val homeserver: String,
    val user: String,
    val device: String,
    val token: Secret,
    /** It comes from a backup, and the daemon has not run with it since. */
    val isRestored: Boolean = false,
)

/** The files that outlive a restart. All hold secrets in clear, so the folder is its owner's alone. */
internal class DeviceFolder(
    folder: Path,
) {
    val path: Path = folder.toAbsolutePath().normalize()
    val loginFile: Path = path.resolve("login.json")
    val recoveryKeyFile: Path = path.resolve("recovery-key")
    val storeFile: Path = path.resolve("store.mv.db")

    /** H2 adds the suffix. Without WRITE_DELAY=0 a kill loses commits, and with them ratchet steps. */
    val storeUrl = "jdbc:h2:file:${path.resolve("store")};WRITE_DELAY=0;DB_CLOSE_ON_EXIT=FALSE;TRACE_LEVEL_FILE=0"

    fun create() {
        Files.createDirectories(path)
        restrict(path, "rwx------")
    }

    fun login(): Login? {
        if (!loginFile.exists()) return null
        val saved = parseObject(loginFile.readText())

        fun field(name: String) =
            saved?.text(name) ?: throw FatalFailure("$loginFile is damaged. Delete it to log in as a new device.")
        return Login(
            field("homeserver"),
            field("user"),
            field("device"),
            Secret(field("token")),
            saved?.text("from") == "backup",
        )
    }

    fun saveLogin(login: Login) =
        with(login) {
            val fields =
                textFields(
                    "homeserver" to homeserver,
                    "user" to user,
                    "device" to device,
                    "token" to token.value,
                    *listOfNotNull(("from" to "backup").takeIf { isRestored }).toTypedArray(),
                )
            replace(loginFile, fields.toString())
        }

    /** An admin may have pasted it in, with an editor that adds a byte-order mark. */
    fun recoveryKey(): String? = recoveryKeyFile.takeIf { it.exists() }?.readText()?.removePrefix("\uFEFF")

    fun saveRecoveryKey(key: String) = replace(recoveryKeyFile, key)

    fun emptyStore() {
        storeFile.deleteIfExists()
        restrict(Files.createFile(storeFile), "rw-------")
    }

    /** A crash leaves the old file or the new one, never a part. */
    private fun replace(
        file: Path,
        line: String,
    ) {
        val draft = file.resolveSibling("${file.fileName}.new")
        draft.deleteIfExists()
        restrict(Files.createFile(draft), "rw-------")
        Files.writeString(draft, line + "\n", WRITE, SYNC)
        Files.move(draft, file, ATOMIC_MOVE)
    }

    private fun restrict(
        file: Path,
        permissions: String,
    ) {
        if ("posix" in file.fileSystem.supportedFileAttributeViews()) {
            Files.setPosixFilePermissions(file, PosixFilePermissions.fromString(permissions))
        }
    }
}
