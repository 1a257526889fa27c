package ocbridge.e2e.server;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import ocbridge.e2e.rig.Installed;
import ocbridge.e2e.rig.Rig;
import ocbridge.e2e.rig.Unchecked;

public final class PostgresServer extends Server {
    private final Path folder;
    private final AtomicInteger databases = new AtomicInteger();

    private PostgresServer(Rig rig) {
        super(rig);
        // Not in the rig's own folder, which the server's user may be unable to enter.
        folder = Unchecked.get(() -> Files.createTempDirectory("ocbridge-postgres-"));
    }

    public static PostgresServer start(Rig rig) {
        PostgresServer server = new PostgresServer(rig);
        server.start();
        return server;
    }

    /** Returns its {@code DATABASE_URL}. */
    public String newDatabase() {
        String name = "db" + databases.incrementAndGet();
        query("postgres", "CREATE DATABASE " + name);
        return "postgresql://ocbridge:ocbridge@127.0.0.1:%d/%s".formatted(port, name);
    }

    /** A {@code DATABASE_URL} whose user does not own its database. */
    public String newDatabaseOfAnotherOwner() {
        String guest = "guest" + databases.incrementAndGet();
        query("postgres", "CREATE ROLE %s LOGIN PASSWORD 'guest'".formatted(guest));
        return newDatabase().replace("ocbridge:ocbridge", guest + ":guest");
    }

    /** Ends every connection and loses all that was not committed, as a crash does. */
    public void crash() {
        Unchecked.get(
                () -> new ProcessBuilder("sh", "-c", "kill -QUIT " + process().pid())
                        .start()
                        .waitFor());
        process().onExit().join();
    }

    public void stopAndDelete() {
        crash();
        rig.run(rig.command(rig.folder("cleaning"), Map.of(), List.of("rm", "-rf", folder.toString())), "");
    }

    private void query(String database, String sql) {
        Rig.Finished run = psql(database, sql);
        if (run.status() != 0) {
            throw new IllegalStateException(run.errors());
        }
    }

    private Rig.Finished psql(String database, String sql) {
        return rig.run(
                rig.command(
                        folder,
                        Map.of(),
                        List.of(
                                Installed.tool("postgres/bin/psql").toString(),
                                "postgresql://ocbridge:ocbridge@127.0.0.1:%d/%s".formatted(port, database),
                                "-c",
                                sql)),
                "");
    }

    @Override
    ProcessBuilder command() {
        return rig.command(
                folder,
                Map.of("OCBRIDGE_TOOLS", Installed.tool("").toString()),
                List.of(
                        Installed.inProject("scripts/run-postgres").toString(),
                        folder.toString(),
                        Integer.toString(port)));
    }

    @Override
    boolean isReady() {
        return psql("postgres", "SELECT 1").status() == 0;
    }
}
