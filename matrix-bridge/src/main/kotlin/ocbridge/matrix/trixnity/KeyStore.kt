package ocbridge.matrix.trixnity

import java.sql.Connection

/** The database in which Trixnity keeps one device's keys and room state. Nothing is opened before its first use. */
internal interface KeyStore {
    /** Held for as long as the store is open. */
    val connection: Connection

    /** If so, a write may have been lost, and the store must be opened again. */
    val hasFailed: Boolean

    /** For one of Trixnity's transactions. */
    fun connect(): Connection

    fun hasAccount(): Boolean

    fun afterSync() {}

    /** What to throw once it [hasFailed]. */
    fun failure(): Exception = StoreFailed()

    fun close()
}
