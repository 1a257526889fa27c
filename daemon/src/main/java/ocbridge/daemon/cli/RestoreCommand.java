package ocbridge.daemon.cli;

import static java.util.Objects.requireNonNullElse;

import ocbridge.common.settings.SettingsReader;
import ocbridge.daemon.backup.BackupFile;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "restore",
        description = "Load a backup into a DATA_DIR that has no database, or into a new one at DATABASE_URL.")
public final class RestoreCommand implements Runnable {
    @Parameters(paramLabel = "FILE")
    private String file = "";

    @Override
    public void run() {
        AdminAccess admin = new AdminAccess(System.getenv());
        new BackupFile(SettingsReader.toPath(file)).restoreInto(admin.data(), admin.postgres());
        System.out.println("Restored into "
                + requireNonNullElse(admin.postgres(), admin.data().path()) + ".");
        System.out.println("Tokens that were revoked since the backup work again: look at `ocbridge token list`.");
    }
}
