package ocbridge.daemon.cli;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import ocbridge.common.settings.SettingsReader;
import ocbridge.daemon.backup.BackupFile;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "backup", description = "Copy the data and the encryption keys into a zip, running or not.")
public final class BackupCommand implements Runnable {
    private static final DateTimeFormatter DEFAULT_NAME =
            DateTimeFormatter.ofPattern("'ocbridge-'yyyyMMdd-HHmmss'.zip'").withZone(ZoneOffset.UTC);

    @Parameters(paramLabel = "FILE", arity = "0..1", description = "A new file. By default ocbridge-DATE-TIME.zip.")
    private String file = DEFAULT_NAME.format(Instant.now());

    @Override
    public void run() {
        AdminAccess admin = new AdminAccess(System.getenv());
        BackupFile backup = new BackupFile(SettingsReader.toPath(file));
        backup.create(admin::backUp);
        System.out.println("Wrote " + backup.path() + ". It holds the bot's keys and tokens: keep it private.");
    }
}
