package ocbridge.e2e;

import static ocbridge.e2e.Shared.MODEL;
import static ocbridge.e2e.Shared.RIG;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.LinkedHashMap;
import java.util.Map;
import ocbridge.e2e.Shared.RoomKind;
import ocbridge.e2e.fault.FaultyProxy;
import ocbridge.e2e.matrix.Account;
import ocbridge.e2e.matrix.Chat;
import ocbridge.e2e.matrix.PlainUser;
import ocbridge.e2e.rig.Json;
import ocbridge.e2e.rig.Rig;
import ocbridge.e2e.rig.Unchecked;
import ocbridge.e2e.server.Daemon;
import ocbridge.e2e.server.OpenCodeHome;
import ocbridge.e2e.server.OpenCodeRelease;
import ocbridge.e2e.server.OpenCodeServer;
import ocbridge.e2e.server.ShellRule;
import ocbridge.e2e.turtle.TurtleClient;
import org.junit.jupiter.api.Test;

class DoctorIT {
    @Test
    void besideARunningDaemonEveryCheckPassesAndTheRoomGoesOn() {
        Chat chat = RoomKind.ENCRYPTED.open();
        chat.ask("before");

        Map<String, String> report = examine(Shared.daemon(), 0);

        assertThat(report.keySet())
                .containsExactly(
                        "settings",
                        "data folder",
                        "OpenCode",
                        "password",
                        "generation",
                        "model",
                        "event stream",
                        "workspace",
                        "Matrix login",
                        "encryption",
                        "cross-signing",
                        "rooms");
        assertThat(report.values()).allMatch(line -> line.startsWith("ok"));
        assertThat(report.toString())
                .contains("in use by a running ocbridge", "the device is signed")
                .doesNotContain(Shared.bot().password(), OpenCodeServer.PASSWORD, Daemon.PROXY_TOKEN, "syt_");
        assertThat(chat.ask("@history")).isEqualTo("before");
    }

    @Test
    void everyBadSettingIsNamed() {
        Rig.Finished doctor =
                Shared.newDaemon().set("POLL_MS", "soon").set("PROXY_PORT", -1).run("doctor");

        assertThat(doctor.status()).isEqualTo(1);
        assertThat(doctor.output()).containsPattern("FAIL.*POLL_MS").containsPattern("FAIL.*PROXY_PORT");
    }

    @Test
    void wrongPasswordsAreNamedAndNotShown() {
        Daemon daemon = Shared.newDaemon(Shared.synapse().register("bot"))
                .set("OPENCODE_SERVER_PASSWORD", "hunter2")
                .set("MATRIX_PASSWORD", "hunter3");

        Map<String, String> report = examine(daemon, 1);

        assertThat(report.get("password")).startsWith("FAIL").contains("OPENCODE_SERVER_PASSWORD");
        assertThat(report.get("Matrix login")).startsWith("FAIL").contains("MATRIX_PASSWORD");
        assertThat(report.toString()).doesNotContain("hunter");
    }

    @Test
    void aDamagedDatabaseAnUnknownModelAndAnExposedFolderAreFoundAndNoTrialDeviceStays() throws IOException {
        Account bot = Shared.synapse().register("bot");
        Daemon daemon = Shared.newDaemon(bot).set("OPENCODE_MODEL", "no/such");
        daemon.set("OPENCODE_WORKSPACE", daemon.envFile().getParent());
        Files.writeString(Files.createDirectory(daemon.dataDir()).resolve("ocbridge.mv.db"), "junk".repeat(5000));

        Map<String, String> report = examine(daemon, 1);

        assertThat(report.get("data folder")).startsWith("FAIL").contains("DATA_DIR", "Restore a backup");
        assertThat(report.get("model")).startsWith("FAIL").contains("OPENCODE_MODEL");
        assertThat(report.get("workspace")).startsWith("FAIL").contains("OPENCODE_WORKSPACE");
        assertThat(report.get("Matrix login")).startsWith("ok");
        assertThat(new PlainUser(bot).api().get("/devices").ok().path("devices"))
                .as("only this test's own")
                .hasSize(1);
    }

    @Test
    void aDeadOpenCodeAndALostRecoveryKeyAreFound() throws IOException {
        Account bot = Shared.synapse().register("bot");
        try (Daemon daemon = Shared.newDaemon(bot).serve();
                FaultyProxy gateway = new FaultyProxy(Shared.openCode())) {
            RoomKind.PLAIN.openWith(bot);
            daemon.terminate();
            Files.delete(daemon.dataDir().resolve("matrix/login.json"));
            Files.delete(daemon.dataDir().resolve("matrix/recovery-key"));
            gateway.inject(request -> true, ocbridge.e2e.fault.Fault.BAD_GATEWAY);

            Map<String, String> report = examine(daemon.set("OPENCODE_BASE_URL", gateway.url()), 1);

            assertThat(report.get("data folder")).contains("the database opens");
            assertThat(report.get("OpenCode")).startsWith("FAIL").contains("OPENCODE_BASE_URL");
            assertThat(report.get("cross-signing")).startsWith("FAIL").contains("recovery-key is missing");
        }
    }

    @Test
    void aManagedOpenCodeIsStartedForTheCheckAloneAndARunningOneIsLeftRunning() throws IOException {
        OpenCodeHome home = OpenCodeHome.create(RIG, OpenCodeRelease.V2, ShellRule.ALLOW, MODEL);
        try (Daemon daemon = Daemon.managing(RIG, home)) {
            Files.createFile(daemon.envFile());

            assertThat(examine(daemon, 0).get("model")).startsWith("ok");
            assertThat(ProcessHandle.of(openCodePid(daemon))
                            .flatMap(process -> process.info().commandLine()))
                    .isEmpty();

            long pid = openCodePid(daemon.serve());
            assertThat(examine(daemon, 0).get("event stream")).startsWith("ok");
            assertThat(TurtleClient.of(daemon).ask("after").field("reply")).isEqualTo("echo: after");
            assertThat(openCodePid(daemon)).isEqualTo(pid);
        }
    }

    private static long openCodePid(Daemon daemon) throws IOException {
        return Json.parse(Files.readString(daemon.dataDir().resolve("opencode/server.json")))
                .at("/process/pid")
                .asLong();
    }

    /** Each line, by its check. */
    private static Map<String, String> examine(Daemon daemon, int status) {
        Rig.Finished doctor = daemon.run("doctor");
        assertThat(doctor.status()).as(doctor.output() + doctor.errors()).isEqualTo(status);
        assertThat(doctor.errors()).isEmpty();
        Map<String, String> lines = new LinkedHashMap<>();
        doctor.output().lines().forEach(line -> lines.put(line.split(" {2,}", 3)[1], line));
        return lines;
    }

    @Test
    void aMissingSettingsFileIsNamedAsTheCause() {
        Daemon fresh = Shared.newDaemon().unset("ENV_FILE").unset("PROXY_TOKEN");
        Unchecked.run(() -> Files.delete(fresh.envFile()));

        assertThat(fresh.run("doctor").output()).contains("there is no .env; ./ocbridge up writes one");
    }
}
