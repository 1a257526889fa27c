package ocbridge.matrix.simulation;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.slf4j.LoggerFactory;

/** Gives a test class its database, and keeps thousands of simulated turns out of the log. */
abstract class Simulation {
    private static final Logger ROOT = (Logger) LoggerFactory.getLogger(Logger.ROOT_LOGGER_NAME);

    static Storage storage;

    private static Level usualLevel;

    @BeforeAll
    static void open() throws SQLException {
        usualLevel = ROOT.getLevel();
        ROOT.setLevel(Level.ERROR);
        storage = new Storage("simulation");
    }

    @AfterAll
    static void close() throws SQLException {
        storage.close();
        ROOT.setLevel(usualLevel);
    }
}
