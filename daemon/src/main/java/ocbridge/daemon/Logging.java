package ocbridge.daemon;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.LoggerContext;
import ocbridge.common.settings.SettingsReader;
import ocbridge.common.text.BodyLog;
import org.slf4j.LoggerFactory;

/** {@code LOG_LEVEL} applies to our own loggers alone: a library's debug lines may hold tokens and message bodies. */
public record Logging(Threshold threshold, boolean bodies) {
    public enum Threshold {
        ERROR,
        WARN,
        INFO,
        DEBUG
    }

    static Logging read(SettingsReader settings) {
        return new Logging(settings.choice("LOG_LEVEL", Threshold.INFO), settings.flag("LOG_BODIES", false));
    }

    public void apply() {
        LoggerContext context = (LoggerContext) LoggerFactory.getILoggerFactory();
        context.getLogger("ocbridge").setLevel(Level.toLevel(threshold.name()));
        context.getLogger(BodyLog.NAME).setLevel(bodies ? Level.TRACE : Level.OFF);
    }
}
