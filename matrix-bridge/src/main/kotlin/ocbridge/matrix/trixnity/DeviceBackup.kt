package ocbridge.matrix.trixnity

import kotlinx.serialization.json.Json
import kotlinx.serialization.json.JsonArray
import kotlinx.serialization.json.JsonPrimitive
import kotlinx.serialization.json.jsonArray
import ocbridge.common.settings.SetupException
import ocbridge.common.storage.Snapshot
import java.io.IOException
import java.nio.file.Path
import java.sql.SQLException
import java.sql.Statement

/** Copies the bot's device, running or not, into a state that is safe to start from at any later time. */
object DeviceBackup {
    @JvmStatic
    @Throws(IOException::class, SQLException::class)
    fun copy(
        from: Path,
        to: Path,
    ) {
        val source = DeviceFolder(from)
        val copy = DeviceFolder(to).apply { create() }
        source.recoveryKey()?.let { copy.saveRecoveryKey(it.trim()) }
        val login =
            try {
                source.login() ?: return
            } catch (damage: FatalFailure) {
                throw SetupException(damage.summary(), damage)
            }
        copy.saveLogin(login.copy(isRestored = true))
        if (source.storeFile.toFile().length() > 0) {
            Snapshot.take({ zip -> backUp(source, zip) }, copy.storeFile, ::dropRatchetsAndPosition)
        }
    }

    /** Makes the stopped device in this folder begin with a first sync, as a restored one does. */
    @JvmStatic
    @Throws(IOException::class)
    fun forgetPosition(folder: Path) = StoreVersion(DeviceFolder(folder)).markStale()

    private fun backUp(
        folder: DeviceFolder,
        zip: String,
    ) = OpenStores.borrow(folder) { connection ->
        connection.prepareStatement("BACKUP TO ?").use {
            it.setString(1, zip)
            it.execute()
        }
    }

    private fun dropRatchetsAndPosition(store: Statement) {
        if (store.hasDevice()) {
            forgetPositionAndOwnRoomKeys(store)
            store.execute("DELETE FROM olm_session")
        } else {
            store.execute("DROP ALL OBJECTS")
        }
    }

    /** There is none while Trixnity is still making its tables. */
    private fun Statement.hasDevice() =
        column("SELECT LOWER(table_name) FROM information_schema.tables").containsAll(TABLES)

    internal fun forgetPositionAndOwnRoomKeys(store: Statement) {
        if (!store.hasDevice()) return
        store.execute("UPDATE account SET sync_batch_token = NULL")
        // The device has gone on with its ratchets. Starting them again would use their keys twice.
        store.execute("DELETE FROM outbound_megolm_session")
        // A first sync does not tell whose devices have changed.
        val users = JsonArray(store.column("SELECT user_id FROM device_keys").map(::JsonPrimitive))
        val outdated = store.column("SELECT * FROM outdated_keys", 2).flatMap { Json.parseToJsonElement(it).jsonArray }
        store.execute("DELETE FROM outdated_keys")
        store.connection.prepareStatement("INSERT INTO outdated_keys VALUES (1, ?)").use {
            it.setString(1, JsonArray((users + outdated).distinct()).toString())
            it.execute()
        }
    }

    private fun Statement.column(
        query: String,
        index: Int = 1,
    ): List<String> = executeQuery(query).use { rows -> buildList { while (rows.next()) add(rows.getString(index)) } }

    private val TABLES = listOf("account", "outbound_megolm_session", "olm_session", "device_keys", "outdated_keys")
}
