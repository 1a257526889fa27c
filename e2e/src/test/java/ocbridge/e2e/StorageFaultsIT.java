package ocbridge.e2e;

import static ocbridge.e2e.Shared.MODEL;
import static ocbridge.e2e.Shared.RIG;
import static ocbridge.e2e.Shared.unique;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import ocbridge.e2e.Shared.RoomKind;
import ocbridge.e2e.matrix.Account;
import ocbridge.e2e.matrix.Chat;
import ocbridge.e2e.rig.Installed;
import ocbridge.e2e.rig.Rig;
import ocbridge.e2e.rig.Wait;
import ocbridge.e2e.server.Daemon;
import ocbridge.e2e.server.OpenCodeHome;
import ocbridge.e2e.server.OpenCodeRelease;
import ocbridge.e2e.server.OpenCodeServer;
import ocbridge.e2e.server.OwnOpenCode;
import ocbridge.e2e.server.ShellRule;
import ocbridge.e2e.turtle.TurtleClient;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A limit on file size stands in for a full disk, since it needs no root. */
class StorageFaultsIT {
    /** Lets a short log through, and nothing past the header of an H2 file. */
    private static final String FULL = "--fsize=8192:";

    @Test
    void aFullDiskIsNamedAndLosesNeitherPromptNorKey() {
        Account bot = Shared.synapse().register("bot");
        try (Daemon daemon = Shared.newDaemon(bot)) {
            assertThat(refusal(serveOnAFullDisk(daemon))).contains("DATA_DIR", "disk is full", "Free some space");
            ProcessHandle process = daemon.serve().process();
            Chat running = RoomKind.PLAIN.openWith(bot);
            Chat encrypted = RoomKind.ENCRYPTED.openWith(bot);
            String held = unique("held");
            String meanwhile = unique("meanwhile");
            running.say("@hold " + held);
            MODEL.awaitRun(held);

            limit(process, FULL);
            encrypted.say(meanwhile);
            MODEL.release(held);
            assertThat(TurtleClient.of(daemon).ask("refused").field("message")).contains("disk");
            Wait.until(
                    "both files to be named",
                    daemon::log,
                    log -> log.contains("database in DATA_DIR cannot be written")
                            && log.contains("matrix cannot be written"));
            limit(process, "--fsize=unlimited:");

            assertThat(running.awaitAnswers(1)).containsExactly("echo: @hold " + held);
            assertThat(encrypted.awaitAnswers(1)).containsExactly("echo: " + meanwhile);
            assertThat(daemon.log()).contains("Free some space", "can be written again");

            daemon.kill();
            daemon.start();

            assertThat(encrypted.ask("@history")).isEqualTo(meanwhile);
            assertThat(running.answers()).hasSize(1);
            assertThat(MODEL.runsOf(held)).hasSize(1);
            assertThat(daemon.log()).doesNotContain("\tat ");
        }
    }

    @Tag("slow") // CI has RollbackTest and SalvageTest.
    @Test
    void aDatabaseThatWentBackInTimeIsRefusedEverywhereAndOnceSalvagedRunsNothingAgain() throws IOException {
        Account bot = Shared.synapse().register("bot");
        String later = unique("later");
        try (Daemon daemon = Shared.newDaemon(bot).serve()) {
            Path database = daemon.dataDir().resolve("ocbridge.mv.db");
            Chat chat = RoomKind.ENCRYPTED.openWith(bot);
            chat.ask("before");
            byte[] older = Files.readAllBytes(database);
            chat.ask(later);
            daemon.kill();
            Files.write(database, older);

            for (String command : List.of("serve", "doctor", "sessions", "backup")) {
                assertThat(refusal(daemon.run(command)))
                        .contains("gone back in time", "ocbridge restore", "ocbridge salvage");
            }
            assertThat(daemon.run("salvage").output()).contains("older state", "revoked");
            daemon.start();

            chat.awaitNotice("restored");
            assertThat(chat.ask("@history")).isEqualTo("before | " + later);
            assertThat(chat.answers()).hasSize(3);
            assertThat(MODEL.runsOf(later)).hasSize(1);
        }
    }

    @Test
    void aDeletedDatabaseIsNotTakenForANewFolder() throws IOException {
        Daemon daemon = Shared.newDaemon();
        assertThat(daemon.run("token", "add", "miner").status()).isZero();
        Files.delete(daemon.dataDir().resolve("ocbridge.mv.db"));

        for (String command : List.of("doctor", "sessions", "backup")) {
            assertThat(refusal(daemon.run(command))).contains("deleted or emptied");
        }
    }

    @Test
    void aSecondDaemonIsRefusedAndDisturbsNeitherTheFirstNorItsOpenCode() {
        try (Daemon first = Daemon.managing(RIG, OpenCodeHome.create(RIG, OpenCodeRelease.V2, ShellRule.ALLOW, MODEL))
                .up()) {
            TurtleClient turtle = TurtleClient.of(first);
            String session = turtle.ask("before").field("sessionId");
            OwnOpenCode openCode = first.startedOpenCode();

            assertThat(refusal(first.run("serve"))).contains("Another ocbridge", "DATA_DIR");
            Map.of("PROXY_PORT", first.url(), "ADMIN_PORT", first.adminUrl())
                    .forEach((setting, url) -> assertThat(refusal(Shared.newDaemon()
                                    .set(setting, URI.create(url).getPort())
                                    .run("serve")))
                            .contains("port is taken", setting));

            assertThat(first.startedOpenCode()).isEqualTo(openCode);
            assertThat(turtle.ask(session, "@history").field("reply")).isEqualTo("before");
            assertThat(first.run("sessions", "--json").output()).contains(session);
        }
    }

    private static void limit(ProcessHandle process, String limit) {
        List<String> words = List.of("prlimit", "--pid=" + process.pid(), limit);
        Rig.Finished prlimit = RIG.run(RIG.command(RIG.folder("prlimit"), Map.of(), words), "");
        assertThat(prlimit.status()).as(prlimit.errors()).isZero();
    }

    private static Rig.Finished serveOnAFullDisk(Daemon daemon) {
        Map<String, String> settings = Map.of(
                "DATA_DIR", daemon.dataDir().toString(),
                "OPENCODE_BASE_URL", Shared.openCode().url(),
                "OPENCODE_SERVER_PASSWORD", OpenCodeServer.PASSWORD,
                "ADMIN_PORT", String.valueOf(URI.create(daemon.adminUrl()).getPort()),
                "PROXY_HOST", "127.0.0.1",
                "PROXY_PORT", String.valueOf(URI.create(daemon.url()).getPort()),
                "PROXY_TOKEN", Daemon.PROXY_TOKEN);
        List<String> words =
                List.of("prlimit", FULL, Installed.inProject("ocbridge").toString(), "serve");
        return RIG.run(RIG.command(RIG.folder("full"), settings, words), "");
    }

    private static String refusal(Rig.Finished command) {
        String said = command.output() + command.errors();
        assertThat(command.status()).as(said).isNotZero();
        assertThat(said).as("no stack trace").doesNotContain("\tat ");
        return said;
    }
}
