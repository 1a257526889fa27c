package ocbridge.matrix.trixnity

import de.connect2x.lognity.api.ansi.AnsiScope
import de.connect2x.lognity.api.backend.Backend
import de.connect2x.lognity.api.backend.NoopBackend
import de.connect2x.lognity.api.context.ContextBuilder
import de.connect2x.lognity.api.logger.Level
import de.connect2x.lognity.api.logger.Logger
import de.connect2x.lognity.api.logger.NoopLogger
import de.connect2x.lognity.api.marker.Marker
import org.slf4j.LoggerFactory

/**
 * Shows the headline of each Trixnity warning at debug level. Its details and its lower levels can quote keys and
 * messages, and what matters to an admin reaches the log as one of our own failures.
 */
internal object TrixnityLogs : Backend by NoopBackend {
    override fun createLogger(
        name: String?,
        contextSpec: ContextBuilder.() -> Unit,
    ): Logger = Headlines(name.orEmpty().substringAfterLast('.'))

    private class Headlines(
        private val source: String,
    ) : Logger {
        override val config get() = NoopLogger.config
        override val context get() = NoopLogger.context
        override var level = Level.WARN
        override var isEnabled = true

        override fun log(
            level: Level,
            message: AnsiScope.() -> Any,
        ) {
            if (level < this.level || !slf4j.isDebugEnabled) return
            slf4j.debug("{}: {}", source, AnsiScope.message().toString().takeWhile { it !in ":\n" })
        }

        override fun log(
            marker: Marker?,
            level: Level,
            message: AnsiScope.() -> Any,
        ) = log(level, message)
    }

    private val slf4j = LoggerFactory.getLogger(TrixnityLogs::class.java)
}
