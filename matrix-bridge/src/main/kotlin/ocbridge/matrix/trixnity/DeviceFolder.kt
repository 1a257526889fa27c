package ocbridge.matrix.trixnity

import ocbridge.common.settings.Secret
import ocbridge.common.storage.Postgres
import ocbridge.common.storage.StoredFiles
import ocbridge.matrix.client.MatrixAccount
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

/**
 * The files that outlive a restart. All hold secrets in clear, so the folder is its owner's alone. With [postgres],
 * their content is kept there instead.
 */
internal class DeviceFolder(
    folder: Path,
    val postgres: Postgres? = null,
) {
    constructor(account: MatrixAccount) : this(account.folder, account.postgres)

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
        val saved = parseObject(read(loginFile) ?: return null)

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
    fun recoveryKey(): String? =
        (recoveryKeyFile.takeIf { it.exists() }?.readText() ?: read(recoveryKeyFile))?.removePrefix("\uFEFF")

    fun saveRecoveryKey(key: String) = replace(recoveryKeyFile, key)

    /** Where the keys are, for a message. */
    val storeName = postgres?.let { "the schema ${PostgresKeyStore.SCHEMA} of $it" } ?: storeFile.toString()

    fun hasStore() = postgres?.let(PostgresKeyStore::exists) ?: storeFile.exists()

    fun openStore(): KeyStore = postgres?.let(::PostgresKeyStore) ?: H2KeyStore(this)

    fun emptyStore() {
        if (postgres != null) return PostgresKeyStore.empty(postgres)
        storeFile.deleteIfExists()
        restrict(Files.createFile(storeFile), "rw-------")
    }

    private fun read(file: Path): String? =
        if (postgres == null) {
            file.takeIf { it.exists() }?.readText()
        } else {
            StoredFiles(postgres).read("matrix/${file.fileName}").orElse(null)
        }

    /** A crash leaves the old file or the new one, never a part. */
    private fun replace(
        file: Path,
        line: String,
    ) {
        if (postgres != null) return StoredFiles(postgres).write("matrix/${file.fileName}", line)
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
