package ocbridge.daemon.cli;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import ocbridge.common.settings.Secret;
import ocbridge.common.settings.SettingsReader;
import ocbridge.common.settings.SetupException;
import ocbridge.common.storage.Database;
import ocbridge.common.storage.DatabaseFile;
import ocbridge.common.storage.Postgres;
import ocbridge.daemon.backup.Backup;
import ocbridge.daemon.backup.PostgresBackup;
import ocbridge.daemon.data.DataFolder;
import ocbridge.daemon.environment.EnvFile;
import org.jspecify.annotations.Nullable;

/** Gives commands access to the data: through the daemon if one runs, since only one process may open H2. */
final class AdminAccess {
    private final DataFolder data;
    private final @Nullable Secret configuredToken;
    private final @Nullable Postgres postgres;
    private final boolean ignoresDatabaseUrl;

    /** Reads these three settings alone, so that a mistake in another does not stand in the way. */
    AdminAccess(Map<String, String> environment) {
        SettingsReader settings = new SettingsReader(EnvFile.load(environment));
        data = DataFolder.read(settings);
        configuredToken = settings.headerSecret("ADMIN_TOKEN").orElse(null);
        postgres = data.postgres(settings).orElse(null);
        ignoresDatabaseUrl = data.ignoresDatabaseUrl(settings);
        settings.finish();
    }

    boolean hasData() {
        return postgres != null || !data.isUnused();
    }

    @Nullable
    Postgres postgres() {
        return postgres;
    }

    DataFolder data() {
        return data;
    }

    void backUp(OutputStream out) {
        if (ignoresDatabaseUrl) {
            System.err.println("ocbridge: " + DataFolder.URL_IGNORED);
        }
        if (!hasData()) {
            throw new SetupException(
                    "DATA_DIR (%s) has no database, so there is nothing to back up.".formatted(data.path()));
        }
        call(
                database -> {
                    if (postgres == null) {
                        new Backup(data, database).writeTo(out);
                    } else {
                        new PostgresBackup(data, postgres).writeTo(out);
                    }
                    return true;
                },
                daemon -> daemon.download(out, "backup"));
    }

    <T> T call(Function<Database, T> offline, Function<AdminClient, T> online) {
        return offline(offline).or(() -> besideStandby(offline)).orElseGet(() -> online.apply(port()));
    }

    /** Empty if a daemon holds the folder. */
    private <T> Optional<T> offline(Function<Database, T> work) {
        return data.tryLock().map(lock -> {
            try (lock;
                    Database database = postgres == null ? DatabaseFile.open(data.path()) : postgres.open()) {
                return work.apply(database);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    private <T> Optional<T> besideStandby(Function<Database, T> work) {
        return Optional.ofNullable(postgres)
                .filter(unused -> data.adminUrl().isEmpty())
                .map(shared -> {
                    try (Database database = shared.open()) {
                        return work.apply(database);
                    }
                });
    }

    /** For what only a running daemon can do. It never takes the folder's lock, which a daemon that restarts needs. */
    AdminClient daemon() {
        if (data.adminUrl().isEmpty()) {
            throw new SetupException(
                    postgres == null
                            ? "No daemon has run on this DATA_DIR. Start one with `ocbridge up`."
                            : "This needs the active daemon. Run it on that one's machine, with its DATA_DIR.");
        }
        return port();
    }

    private AdminClient port() {
        return new AdminClient(
                data.adminUrl().orElseThrow(() -> new SetupException(AdminClient.NOT_ANSWERING)),
                configuredToken == null ? data.adminToken() : configuredToken);
    }
}
