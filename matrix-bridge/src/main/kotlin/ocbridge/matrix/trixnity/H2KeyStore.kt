package ocbridge.matrix.trixnity

import ocbridge.common.storage.Compactor
import ocbridge.common.storage.DatabaseFile
import org.h2.api.ErrorCode
import org.h2.jdbcx.JdbcConnectionPool
import java.sql.Connection
import java.sql.SQLException

internal class H2KeyStore(
    private val folder: DeviceFolder,
) : KeyStore {
    private val pool = JdbcConnectionPool.create(folder.storeUrl, "", "").apply { maxConnections = CONNECTIONS }
    private val held = lazy { OpenStores.open(folder) { pool.connection } }
    private val compactor by lazy { Compactor(connection) }
    private val version = StoreVersion(folder)

    override val connection: Connection by held
    override val hasFailed get() = !compactor.isFileOpen

    /** Left to itself the pool would reopen a file that has failed, with no recovery. */
    override fun connect(): Connection = if (hasFailed) throw SQLException(StoreFailed()) else pool.connection

    override fun hasAccount(): Boolean =
        try {
            connection.metaData.getTables(null, "PUBLIC", "ACCOUNT", null).next() &&
                connection.createStatement().use { it.executeQuery("SELECT 1 FROM account").next() }
        } catch (failure: SQLException) {
            if (DatabaseFile.isFailedWrite(failure)) throw StoreFailed()
            throw FatalFailure(
                if (failure.errorCode == ErrorCode.DATABASE_ALREADY_OPEN_1) {
                    "Another process is using ${folder.storeFile}. Stop it: two cannot share a device."
                } else {
                    "${folder.storeFile} does not open (H2 error ${failure.errorCode}). " +
                        "Check the disk and the file's owner, or delete the file to log in as a new device."
                },
            )
        }

    override fun afterSync() {
        compactor.runIfDue()
        version.record(compactor.writtenVersion())
    }

    /**
     * Exposed never closes the connection of a transaction that outlives its device. H2 would keep the database open
     * for it, and hand that to the next device in place of its new file.
     */
    override fun close() =
        OpenStores.close(folder) {
            // This fails after a failed write, when H2 has closed the file itself.
            if (held.isInitialized()) runCatching { connection.use { it.createStatement().execute("SHUTDOWN") } }
            pool.dispose()
        }

    private companion object {
        const val CONNECTIONS = 64
    }
}
