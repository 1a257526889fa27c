package ocbridge.e2e;

import static ocbridge.e2e.Shared.RIG;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import ocbridge.e2e.matrix.Account;
import ocbridge.e2e.server.Daemon;
import ocbridge.e2e.turtle.TurtleClient;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Before the first test, records the classes that one daemon loads. Most of the suite's CPU goes to starting daemons,
 * and the others start from this archive. ArchiveIT and FreshCloneIT start without it, as users do.
 */
public final class ClassArchive implements BeforeAllCallback {
    private static boolean tried;

    @Override
    public void beforeAll(ExtensionContext context) {
        if (!tried) {
            tried = true;
            Daemon.useClassArchive(record());
        }
    }

    private static Path record() {
        Path archive = RIG.folder("classes").resolve("daemon.jsa");
        Account bot = Shared.synapse().register("bot");
        try (Daemon daemon = Shared.newDaemon(bot)
                .set("JAVA_OPTS", "-XX:ArchiveClassesAtExit=" + archive)
                .serve()) {
            Shared.RoomKind.ENCRYPTED.openWith(bot).ask("hello");
            TurtleClient.of(daemon).ask("hello").ok();
            daemon.admin().get("/");
            daemon.terminate();
        }
        assertThat(archive).isNotEmptyFile();
        return archive;
    }
}
