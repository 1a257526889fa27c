package ocbridge.matrix.trixnity

import de.connect2x.trixnity.client.RepositoriesModule
import de.connect2x.trixnity.client.store.repository.exposed.exposed
import kotlinx.coroutines.runBlocking
import ocbridge.common.storage.Postgres
import ocbridge.common.storage.TableCopy
import org.jetbrains.exposed.sql.Database
import org.jetbrains.exposed.sql.transactions.TransactionManager
import java.io.IOException
import java.nio.file.Path
import java.sql.Connection
import java.sql.SQLException

/** Copies the bot's device between PostgreSQL and a folder, which is how a backup holds it. */
object DeviceTransfer {
    /** @param folder the daemon's own, in which an admin may have put the recovery key */
    @JvmStatic
    @Throws(IOException::class, SQLException::class)
    fun export(
        postgres: Postgres,
        folder: Path,
        to: Path,
    ) = copy(DeviceFolder(folder, postgres), DeviceFolder(to).apply { create() })

    @JvmStatic
    @Throws(IOException::class, SQLException::class)
    fun load(
        from: Path,
        postgres: Postgres,
    ) = copy(DeviceFolder(from), DeviceFolder(from, postgres))

    private fun copy(
        from: DeviceFolder,
        to: DeviceFolder,
    ) {
        from.recoveryKey()?.let { to.saveRecoveryKey(it.trim()) }
        to.saveLogin(from.login() ?: return)
        if (!from.hasStore()) return

        to.emptyStore()
        opened(from) { source ->
            opened(to) { target ->
                createTables(target)
                source.connect().use { rows -> target.connect().use { copyInOneCommit(rows, it) } }
            }
        }
    }

    private fun copyInOneCommit(
        from: Connection,
        to: Connection,
    ) {
        TableCopy(from, to).run()
        to.commit()
    }

    private fun createTables(store: KeyStore) {
        val database = Database.connect(store::connect)
        try {
            runBlocking { RepositoriesModule.exposed(database).create() }
        } finally {
            TransactionManager.closeAndUnregister(database)
        }
    }

    private fun opened(
        folder: DeviceFolder,
        work: (KeyStore) -> Unit,
    ) {
        val store = folder.openStore()
        try {
            work(store)
        } finally {
            store.close()
        }
    }
}
