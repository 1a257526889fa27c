package ocbridge.e2e;

import static ocbridge.e2e.Shared.MODEL;
import static ocbridge.e2e.Shared.RIG;
import static ocbridge.e2e.Shared.unique;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import ocbridge.e2e.Shared.RoomKind;
import ocbridge.e2e.matrix.Account;
import ocbridge.e2e.matrix.Chat;
import ocbridge.e2e.rig.Json;
import ocbridge.e2e.rig.Rig;
import ocbridge.e2e.server.Daemon;
import org.junit.jupiter.api.Test;

class BackupIT {
    private final Path zip = RIG.folder("backup").resolve("copy.zip");

    @Test
    void aBackupFromMidTurnRunsNothingAgainAndTheEncryptedRoomGoesOnInItsSession() throws IOException {
        Account bot = Shared.synapse().register("bot");
        String running = unique("running");
        String queued = unique("queued");
        String unread = unique("unread");
        String later = unique("later");
        String inClear = unique("clear");
        try (Daemon daemon = Shared.newDaemon(bot).set("BUSY_POLICY", "queue").serve()) {
            Chat chat = RoomKind.ENCRYPTED.openWith(bot);
            Chat plain = RoomKind.PLAIN.openWith(bot);
            chat.say("@hold " + running);
            MODEL.awaitRun(running);
            chat.say(queued);
            chat.say("!status");
            chat.awaitNotice("Running for");

            succeed(daemon, "backup", zip.toString());

            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(zip)))
                    .isEqualTo("rw-------");
            assertStillLocked(daemon.dataDir().resolve("ocbridge.mv.db"));
            assertStillLocked(daemon.dataDir().resolve("matrix/store.mv.db"));
            MODEL.release(running);
            chat.awaitAnswers(2);
            chat.ask(later);
            plain.ask(inClear);
            String device = device(daemon);
            loseData(daemon);
            chat.say(unread);

            succeed(daemon, "restore", zip.toString());
            restartAndSync(daemon, bot);

            chat.awaitNotice("restored from a backup");

            String history = String.join(" | ", "@hold " + running, queued, later);
            assertThat(chat.ask("@history")).isEqualTo(history);
            assertThat(chat.answers())
                    .containsExactly("echo: @hold " + running, "echo: " + queued, "echo: " + later, history);
            assertThat(chat.fromBot()).allMatch(message -> message.isMessage() && message.encrypted());
            daemon.restart();
            chat.ask("and after a restart");
            plain.ask("again");
            assertThat(plain.answers()).containsExactly("echo: " + inClear, "echo: again");
            assertThat(List.of(running, queued, later, inClear))
                    .allMatch(word -> MODEL.runsOf(word).size() == 1);
            assertThat(MODEL.runsOf(unread)).isEmpty();
            assertThat(chat.notices())
                    .filteredOn(notice -> notice.contains("restored"))
                    .hasSize(1);
            assertThat(device(daemon)).isNotEqualTo(device);
        }
    }

    /** Synapse still has the device's first sync in its cache. */
    @Test
    void withOnlyATokenAnUnzippedBackupOfAStoppedDaemonKeepsItsDevice() throws IOException {
        Account bot = Shared.synapse().register("bot");
        Account.Device device = bot.logIn();
        String later = unique("later");
        String inClear = unique("clear");
        try (Daemon daemon = Shared.newDaemon(bot)
                .unset("MATRIX_PASSWORD")
                .set("MATRIX_ACCESS_TOKEN", device.accessToken())
                .serve()) {
            Chat chat = RoomKind.ENCRYPTED.openWith(bot);
            Chat plain = RoomKind.PLAIN.openWith(bot);
            chat.ask("before");
            daemon.kill();
            succeed(daemon, "backup", zip.toString());
            daemon.start();
            chat.ask(later);
            plain.ask(inClear);
            loseData(daemon);

            unzip(daemon.dataDir());
            restartAndSync(daemon, bot);

            assertThat(chat.ask("@history")).isEqualTo("before | " + later);
            assertThat(chat.fromBot()).allMatch(message -> message.isMessage() && message.encrypted());
            plain.ask("again");
            assertThat(List.of(later, inClear))
                    .allMatch(word -> MODEL.runsOf(word).size() == 1);
            assertThat(device(daemon)).isEqualTo(device.id());
        }
    }

    @Test
    void nothingIsOverwrittenAndOnlyAWholeBackupIsRestored() throws IOException {
        Daemon original = Shared.newDaemon();
        Daemon fresh = Shared.newDaemon();
        assertThat(refusal(original, "backup", zip)).contains("nothing to back up");
        succeed(original, "token", "add", "miner");
        succeed(original, "backup", zip.toString());
        byte[] whole = Files.readAllBytes(zip);
        Path cut = Files.write(zip.resolveSibling("cut.zip"), Arrays.copyOf(whole, whole.length / 2));
        Path byHand = zip.resolveSibling("by-hand.zip");
        try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(byHand))) {
            out.putNextEntry(new ZipEntry("ocbridge.mv.db"));
            Files.copy(original.dataDir().resolve("ocbridge.mv.db"), out);
        }

        assertThat(refusal(original, "backup", zip)).contains("exists already");
        assertThat(refusal(original, "restore", zip)).contains("holds a database");
        assertThat(refusal(fresh, "restore", cut)).contains("not a whole ocbridge backup");
        assertThat(refusal(fresh, "restore", byHand)).contains("not a whole ocbridge backup");
        Path key = Files.createDirectories(fresh.dataDir().resolve("matrix")).resolve("recovery-key");
        Files.writeString(key, "the only copy");
        assertThat(refusal(fresh, "restore", zip)).contains("another matrix/recovery-key");

        Files.delete(key);
        succeed(fresh, "restore", zip.toString());
        assertThat(succeed(fresh, "token", "list")).contains("miner");
    }

    private static void loseData(Daemon daemon) throws IOException {
        daemon.kill();
        Files.move(daemon.dataDir(), daemon.dataDir().resolveSibling("lost"));
    }

    /** Joining a new room shows that the first sync is over, and makes the user's client learn of a new device. */
    private static void restartAndSync(Daemon daemon, Account bot) {
        daemon.start();
        assertThat(RoomKind.ENCRYPTED.openWith(bot).provokeNotice("!status")).isNotEmpty();
    }

    private void unzip(Path folder) throws IOException {
        Files.createDirectories(folder.resolve("matrix"));
        try (ZipFile packed = new ZipFile(zip.toFile())) {
            for (ZipEntry entry : Collections.list(packed.entries())) {
                Files.copy(packed.getInputStream(entry), folder.resolve(entry.getName()));
            }
        }
    }

    private static void assertStillLocked(Path file) throws IOException {
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
            assertThat(channel.tryLock()).as("a lock on " + file).isNull();
        }
    }

    private static String device(Daemon daemon) throws IOException {
        return Json.parse(Files.readString(daemon.dataDir().resolve("matrix/login.json")))
                .path("device")
                .asText();
    }

    private static String succeed(Daemon daemon, String... arguments) {
        Rig.Finished command = daemon.run(arguments);
        assertThat(command.status()).as(command.errors()).isZero();
        return command.output();
    }

    private static String refusal(Daemon daemon, String name, Path file) {
        Rig.Finished command = daemon.run(name, file.toString());
        assertThat(command.status()).isEqualTo(1);
        assertThat(command.errors()).hasLineCount(1);
        return command.errors();
    }
}
