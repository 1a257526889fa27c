package ocbridge.common;

import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import ocbridge.common.settings.SettingsReader;
import ocbridge.common.storage.Database;
import ocbridge.common.storage.DatabaseFile;
import ocbridge.common.storage.Postgres;
import ocbridge.common.text.Hashes;
import org.jdbi.v3.core.Jdbi;

/** H2, or else one database for each folder on the PostgreSQL that {@code scripts/test} names in a system property. */
public final class TestDatabase {
    private static final String SERVER = System.getProperty("ocbridge.postgres", "");

    private static final Set<String> CREATED = ConcurrentHashMap.newKeySet();

    private TestDatabase() {}

    public static Database open(Path folder) {
        if (SERVER.isEmpty()) {
            return DatabaseFile.open(folder);
        }
        String name = "test_" + Hashes.sha256(folder.toString()).substring(0, 32);
        if (CREATED.add(name)) {
            Jdbi.create(named("postgres").source()).useHandle(server -> server.execute("CREATE DATABASE " + name));
        }
        return named(name).open();
    }

    private static Postgres named(String database) {
        return Postgres.read(new SettingsReader(Map.of(Postgres.SETTING, SERVER + "/" + database)))
                .orElseThrow();
    }
}
