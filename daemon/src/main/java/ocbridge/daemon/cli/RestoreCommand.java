package ocbridge.daemon.cli;

import ocbridge.common.settings.SettingsReader;
import ocbridge.daemon.backup.BackupFile;
import ocbridge.daemon.data.DataFolder;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "restore", description = "Unpack a backup into a DATA_DIR that has no database.")
public final class RestoreCommand implements Runnable {
    @Parameters(paramLabel = "FILE")
    private String file = "";

    @Override
    public void run() {
        DataFolder data = new AdminAccess(System.getenv()).data();
        new BackupFile(SettingsReader.toPath(file)).restoreInto(data);
        System.out.println("Restored into " + data.path() + ".");
        System.out.println("Tokens that were revoked since the backup work again: look at `ocbridge token list`.");
    }
}
