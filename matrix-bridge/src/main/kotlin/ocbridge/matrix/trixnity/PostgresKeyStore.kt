package ocbridge.matrix.trixnity

import com.zaxxer.hikari.HikariDataSource
import com.zaxxer.hikari.SQLExceptionOverride
import ocbridge.common.storage.Fence
import ocbridge.common.storage.Postgres
import java.sql.Connection
import java.sql.SQLException
import java.util.concurrent.atomic.AtomicBoolean

internal class PostgresKeyStore(
    private val postgres: Postgres,
) : KeyStore {
    private val source = postgres.source(SCHEMA)
    private val held = lazy { source.connection }
    private val metOutage = AtomicBoolean()
    private val pool =
        HikariDataSource().apply {
            dataSource = source
            maximumPoolSize = CONNECTIONS
            minimumIdle = 1
            exceptionOverride =
                object : SQLExceptionOverride {
                    override fun adjudicate(failure: SQLException): SQLExceptionOverride.Override {
                        if (Postgres.isOutage(failure)) metOutage.set(true)
                        return SQLExceptionOverride.Override.CONTINUE_EVICT
                    }
                }
        }

    override val connection: Connection by held

    /** A restart of the server ends this connection with all the others. */
    override val hasFailed get() = metOutage.get() || !connection.isValid(CHECK_SECONDS)

    override fun connect(): Connection {
        Fence.await()
        return pool.connection
    }

    override fun hasAccount() = exists(postgres) && connection.finds("SELECT 1 FROM account")

    override fun failure(): Exception = unavailable("the connection to $postgres was lost")

    override fun close() {
        pool.close()
        if (held.isInitialized()) runCatching { connection.close() }
    }

    companion object {
        const val SCHEMA = "ocbridge_device"
        private const val CONNECTIONS = 16
        private const val CHECK_SECONDS = 5

        fun exists(postgres: Postgres) =
            postgres.source(SCHEMA).connection.use { it.finds("SELECT 1 WHERE to_regclass('account') IS NOT NULL") }

        fun empty(postgres: Postgres) {
            Fence.await()
            postgres.source(SCHEMA).connection.use {
                it.createStatement().execute("DROP SCHEMA IF EXISTS $SCHEMA CASCADE; CREATE SCHEMA $SCHEMA")
            }
        }

        private fun Connection.finds(query: String) = createStatement().use { it.executeQuery(query).next() }
    }
}
