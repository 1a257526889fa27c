package ocbridge.matrix.trixnity

import ocbridge.common.storage.Recovery
import java.nio.file.Path
import java.sql.Connection
import java.sql.DriverManager

/** The stores that this process has open. A file lock is the whole process's, and closing any handle drops it. */
internal object OpenStores {
    private val held = mutableMapOf<Path, Connection>()

    @Synchronized
    fun open(
        folder: DeviceFolder,
        connect: () -> Connection,
    ): Connection {
        if (folder.storeFile !in held) recover(folder)
        return connect().also { held[folder.storeFile] = it }
    }

    @Synchronized
    fun close(
        folder: DeviceFolder,
        disconnect: () -> Unit,
    ) {
        held.remove(folder.storeFile)
        disconnect()
    }

    /** Uses the device's connection if it has one. Meanwhile no device opens or closes. */
    @Synchronized
    fun borrow(
        folder: DeviceFolder,
        work: (Connection) -> Unit,
    ) {
        held[folder.storeFile]?.let { return work(it) }
        recover(folder)
        DriverManager.getConnection(folder.storeUrl, "", "").use(work)
    }

    private fun recover(folder: DeviceFolder) = StoreVersion(folder).check(Recovery.findLastCommit(folder.storeFile))
}
