package ocbridge.matrix.trixnity

import org.slf4j.LoggerFactory
import java.io.IOException
import java.io.RandomAccessFile
import java.nio.file.Files
import java.sql.Connection
import kotlin.io.path.deleteIfExists
import kotlin.io.path.exists
import kotlin.io.path.readText

private val log = LoggerFactory.getLogger(StoreVersion::class.java)

/**
 * Notices a key store that has gone back in time, from which the bot would read old prompts again and reuse keys. A
 * power cut can do that too, so the store is repaired rather than refused.
 */
internal class StoreVersion(
    private val folder: DeviceFolder,
) {
    private val versionFile = folder.path.resolve("store.version")

    /** Outlasts a kill during the repair, by which time the store's version may have caught up. */
    private val staleFile = folder.path.resolve("store.stale")

    val isStale get() = staleFile.exists()

    /** A failure only leaves the record behind the store. */
    fun record(version: Long) {
        try {
            RandomAccessFile(versionFile.toFile(), "rw").use { it.write("$version\n".padStart(WIDTH).toByteArray()) }
        } catch (failure: IOException) {
            log.debug("Cannot write {}", versionFile, failure)
        }
    }

    /** @param found the store's version before anything has written to it; 0 if it is empty */
    fun check(found: Long) {
        if (!versionFile.exists()) return
        val recorded = versionFile.readText(Charsets.ISO_8859_1).trim().toLongOrNull() ?: 0
        if (found >= recorded) return
        if (found > 0) {
            log.warn("{} has gone back in time. The bot changes its keys, and may lack some.", folder.storeFile)
            markStale()
        }
        versionFile.deleteIfExists()
    }

    fun markStale() {
        if (folder.storeFile.exists()) Files.write(staleFile, ByteArray(0))
    }

    /** Call it before Trixnity reads the store. */
    fun repairIfStale(store: Connection) {
        if (isStale) store.createStatement().use { DeviceBackup.forgetPositionAndOwnRoomKeys(it) }
    }

    /** Call it once other devices have been given new Olm sessions. */
    fun markRepaired() {
        staleFile.deleteIfExists()
    }

    private companion object {
        const val WIDTH = 20
    }
}
