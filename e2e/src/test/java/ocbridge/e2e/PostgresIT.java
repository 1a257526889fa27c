package ocbridge.e2e;

import static ocbridge.e2e.Shared.MODEL;
import static ocbridge.e2e.Shared.RIG;
import static ocbridge.e2e.Shared.unique;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import ocbridge.e2e.Shared.RoomKind;
import ocbridge.e2e.matrix.Account;
import ocbridge.e2e.matrix.Chat;
import ocbridge.e2e.rig.Http;
import ocbridge.e2e.rig.Installed;
import ocbridge.e2e.rig.Rig;
import ocbridge.e2e.rig.Wait;
import ocbridge.e2e.server.Daemon;
import ocbridge.e2e.server.PostgresServer;
import ocbridge.e2e.turtle.TurtleClient;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class PostgresIT {
    private static PostgresServer postgres;
    private final Account bot = Shared.synapse().register("bot");
    private final List<Daemon> daemons = new ArrayList<>();

    @BeforeAll
    static void startPostgres() {
        postgres = PostgresServer.start(RIG);
    }

    @AfterAll
    static void stopPostgres() {
        postgres.stopAndDelete();
    }

    @AfterEach
    void stopDaemons() {
        daemons.forEach(Daemon::close);
    }

    @Test
    void aStandbyFinishesTheTurnOfADaemonThatIsFrozenKilledOrCutOffFromItsDatabase() {
        Daemon first = closedLater(Shared.newDaemon(bot).set("DATABASE_URL", postgres.newDatabase()))
                .serve();
        Chat chat = RoomKind.ENCRYPTED.openWith(bot);
        assertThat(chat.ask("hello \0 été")).contains("echo: hello");
        Daemon second = closedLater(first.twin()).standBy();
        assertThat(second.run("sessions").output()).contains("room");
        assertThat(second.run("doctor").output())
                .contains("with an active daemon")
                .doesNotContain("ocbridge:ocbridge");

        String duringRestart = hold(chat);
        postgres.crash();
        MODEL.release(duringRestart);
        postgres.start();
        assertThat(chat.awaitAnswers(2).get(1)).contains(duringRestart);
        assertThat(first.isActive()).as("it keeps its place").isTrue();

        String duringFreeze = hold(chat);
        first.whileFrozen(() -> {
            Wait.until("the takeover", second::isActive);
            MODEL.release(duringFreeze);
            assertThat(chat.awaitAnswers(3).get(2)).contains(duringFreeze);
        });
        Wait.until("the replaced daemon to end", () -> !first.process().isAlive());
        assertThat(first.log()).contains("Another daemon has taken over");

        first.standBy();
        String duringKill = hold(chat);
        second.kill();
        MODEL.release(duringKill);
        assertThat(chat.awaitAnswers(4).get(3)).contains(duringKill);

        assertThat(chat.ask("@history")).contains("hello", duringKill);
        assertThat(chat.answers()).hasSize(5);
        assertThat(List.of(duringRestart, duringFreeze, duringKill))
                .allSatisfy(prompt -> assertThat(MODEL.runsOf(prompt)).hasSize(1));
        assertThat(first.log() + second.log()).as("logins").containsOnlyOnce("Logged in to Matrix");
        assertThat(first.adminToken()).isEqualTo(second.adminToken());
        assertThat(first.dataDir()).isDirectoryNotContaining("glob:**.mv.db");
        assertThat(first.dataDir().resolve("matrix")).isEmptyDirectory();
    }

    @Test
    void aBackupMovesFromH2ToPostgresAndBack() {
        Daemon onFile = closedLater(Shared.newDaemon(bot)).serve();
        Chat chat = RoomKind.ENCRYPTED.openWith(bot);
        chat.ask("first on H2");
        String token = onFile.run("token", "add", "quarry").output().strip();
        Path backups = RIG.folder("backups");
        succeed(onFile, "backup", backups.resolve("h2.zip"));
        onFile.terminate();
        String url = postgres.newDatabase();
        assertThat(onFile.set("DATABASE_URL", url).run("doctor").output()).contains("DATABASE_URL is ignored");
        assertThat(onFile.run("backup", backups.resolve("again.zip").toString()).errors())
                .contains("DATABASE_URL is ignored");

        Daemon onPostgres = closedLater(onFile.twin());
        succeed(onPostgres, "restore", backups.resolve("h2.zip"));
        assertThat(onPostgres
                        .run("restore", backups.resolve("h2.zip").toString())
                        .errors())
                .contains("never replaces");
        serveRestored(onPostgres, chat, 1);
        assertThat(chat.ask("then on PostgreSQL @history")).contains("first on H2");
        assertThat(new TurtleClient(new Http(onPostgres.url()).bearer(token))
                        .ask("dig")
                        .field("reply"))
                .isEqualTo("echo: dig");
        succeed(onPostgres, "backup", backups.resolve("postgres.zip"));
        onPostgres.terminate();

        assertThat(onPostgres.unset("DATABASE_URL").run("sessions").errors()).contains("has been used with PostgreSQL");
        assertThat(onPostgres.dataDir().resolve("ocbridge.mv.db")).doesNotExist();

        Daemon back = closedLater(onPostgres.twin());
        succeed(back, "restore", backups.resolve("postgres.zip"));
        serveRestored(back, chat, 2);
        assertThat(chat.ask("@history")).contains("first on H2", "then on PostgreSQL");
        assertThat(TurtleClient.of(back).ask("dig").status()).isEqualTo(200);
    }

    @Test
    void theFirstReleasesBackupLoads() {
        Daemon daemon = closedLater(Shared.newDaemon().set("DATABASE_URL", postgres.newDatabase()));
        succeed(daemon, "restore", Installed.inProject("daemon/src/test/resources/release-6119cbc/backup.zip"));

        assertThat(daemon.run("sessions").output()).contains("Salle chiffrée", "Workshop › in the thread");
        assertThat(daemon.run("token", "list").output()).contains("miner");
    }

    @Test
    void aWrongPasswordIsNamedAndNotShown() {
        Daemon daemon =
                Shared.newDaemon().set("DATABASE_URL", postgres.newDatabase().replace(":ocbridge@", ":wr@ng-one@"));

        assertThat(daemon.run("serve").errors())
                .contains("password authentication failed", "DATABASE_URL")
                .doesNotContain("ng-one");
    }

    @Test
    void doctorFailsADatabaseThatItsUserDoesNotOwn() {
        Rig.Finished doctor = Shared.newDaemon()
                .set("DATABASE_URL", postgres.newDatabaseOfAnotherOwner())
                .run("doctor");

        assertThat(doctor.output()).contains("may not create a schema");
        assertThat(doctor.status()).isOne();
    }

    @Test
    void aFirstUpDoesNotTakeADatabaseThatTheShellNames() {
        Daemon daemon = Shared.newDaemon()
                .set("ENV_FILE", RIG.folder("new").resolve(".env"))
                .set("DATABASE_URL", "postgresql://127.0.0.1:1/other");

        assertThat(daemon.run("up").errors()).contains("perhaps for another program");
    }

    private static void serveRestored(Daemon daemon, Chat chat, int restores) {
        daemon.serve();
        Wait.until(
                "the room to be told",
                () -> chat.notices().stream()
                        .filter(notice -> notice.contains("backup"))
                        .count(),
                count -> count >= restores);
    }

    private static String hold(Chat chat) {
        String key = unique("held");
        chat.say("@hold " + key);
        MODEL.awaitRun(key);
        return key;
    }

    private static void succeed(Daemon daemon, String command, Path file) {
        Rig.Finished run = daemon.run(command, file.toString());
        assertThat(run.status()).as(run.errors()).isZero();
    }

    private Daemon closedLater(Daemon daemon) {
        daemons.add(daemon);
        return daemon;
    }
}
