package ocbridge.daemon.doctor;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import ocbridge.common.settings.Finding;
import ocbridge.common.settings.SetupException;
import ocbridge.common.storage.DatabaseFile;
import ocbridge.common.storage.Postgres;
import ocbridge.daemon.Settings;
import ocbridge.daemon.data.DataFolder;
import ocbridge.daemon.data.ScratchFolder;
import ocbridge.proxy.ProxySettings;

/** The data folder and, if no daemon runs, whether one could start here. */
record HostChecks(Settings settings, Consumer<Finding> report) {
    private static final String FOLDER = "data folder";
    private static final long MEGABYTE = 1_000_000;
    private static final long MIN_FREE_MEGABYTES = 50;

    void run() {
        checkFolder();
        Postgres postgres = settings.postgres();
        if (postgres != null) {
            report.accept(Finding.of("database", postgres::check));
        } else if (settings.ignoresDatabaseUrl()) {
            report.accept(Finding.warn("database", DataFolder.URL_IGNORED));
        }
    }

    private void checkFolder() {
        DataFolder data = settings.data();
        try {
            DataFolder.Lock lock = data.tryLock().orElse(null);
            try (lock) {
                long free = Files.getFileStore(data.path()).getUsableSpace() / MEGABYTE;
                if (free < MIN_FREE_MEGABYTES) {
                    throw new SetupException(
                            "DATA_DIR (%s) has only %d MB left. Free some space.".formatted(data.path(), free));
                }
                String use = lock == null
                        ? "in use by a running ocbridge"
                        : settings.postgres() == null ? checkDatabase(data) : "not in use";
                report.accept(Finding.ok(FOLDER, "%s, %d MB free, %s".formatted(data.path(), free, use)));
            }
            if (lock != null) {
                report.accept(Finding.of("ports", this::checkPorts));
            }
        } catch (SetupException e) {
            report.accept(Finding.fail(FOLDER, String.valueOf(e.getMessage())));
        } catch (IOException e) {
            report.accept(
                    Finding.fail(FOLDER, "DATA_DIR cannot be used (%s). Check its owner and free space.".formatted(e)));
        }
    }

    /** Tries a copy, since opening the file itself would migrate it. */
    private static String checkDatabase(DataFolder data) throws IOException {
        if (data.isUnused()) {
            return "no database yet";
        }
        if (data.hasDatabase() && !Files.isWritable(data.database())) {
            throw new SetupException(
                    "%s in DATA_DIR is read-only. Make it yours, and writable.".formatted(data.database()));
        }
        try (ScratchFolder scratch = ScratchFolder.in(data)) {
            for (Path file : List.of(data.database(), data.commitFile())) {
                if (Files.exists(file)) {
                    Files.copy(file, scratch.path().resolve(file.getFileName()));
                }
            }
            try {
                DatabaseFile.open(scratch.path()).close();
            } catch (SetupException e) {
                throw new SetupException(
                        String.valueOf(e.getMessage())
                                .replace(scratch.path().toString(), data.path().toString()),
                        e);
            }
        }
        return "the database opens";
    }

    private String checkPorts() {
        requireFree("ADMIN", settings.console().host(), settings.console().port());
        ProxySettings proxy = settings.proxy();
        if (proxy != null) {
            requireFree("PROXY", proxy.host(), proxy.port());
        }
        return "free";
    }

    private static void requireFree(String prefix, String host, int port) {
        try {
            new ServerSocket(port, 1, InetAddress.getByName(host)).close();
        } catch (IOException e) {
            throw new SetupException(
                    "Cannot listen on %s:%d. Stop what holds it, or change %s_PORT or %s_HOST."
                            .formatted(host, port, prefix, prefix),
                    e);
        }
    }
}
