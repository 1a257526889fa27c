package ocbridge.daemon.cli;

import java.nio.file.Files;
import ocbridge.daemon.backup.Salvage;
import picocli.CommandLine.Command;

@Command(name = "salvage", description = "Go on with what is left of a damaged database, when there is no backup.")
public final class SalvageCommand implements Runnable {
    @Override
    public void run() {
        Salvage salvage = new Salvage(new AdminAccess(System.getenv()).data());
        System.out.println(
                switch (salvage.run()) {
                    case OLDER_STATE -> """
                        Salvaged an older state. Its unfinished turns are cut off, and will not run again.
                        Tokens that were revoked since then work again: look at `ocbridge token list`.""";
                    case EMPTY -> "No session or token was left, so the database starts empty.";
                });
        if (Files.exists(salvage.original())) {
            System.out.println("The damaged file is kept as " + salvage.original() + ".");
        }
    }
}
