package ocbridge.daemon.doctor;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import ocbridge.common.settings.Finding;
import ocbridge.common.settings.SetupException;
import ocbridge.daemon.Settings;
import ocbridge.daemon.Workspaces;
import ocbridge.daemon.environment.EnvFile;
import ocbridge.matrix.MatrixSettings;
import ocbridge.matrix.speech.Transcriber;
import ocbridge.matrix.trixnity.MatrixChecks;

/** Runs every check in order, and reports each as soon as it is done. */
public record Doctor(Consumer<Finding> report) {
    private static final String SETTINGS = "settings";

    public void examine(Map<String, String> environment) {
        Settings settings;
        try {
            settings = Settings.load(environment);
        } catch (SetupException e) {
            Path envFile = EnvFile.location(environment);
            String problems = String.valueOf(e.getMessage());
            if (Files.notExists(envFile) && (problems.contains(" is not set") || problems.startsWith("ENV_FILE"))) {
                report.accept(
                        Finding.fail(SETTINGS, "there is no .env; ./ocbridge up writes one (%s)".formatted(envFile)));
            }
            reportBadSettings(problems.lines().toList());
            return;
        }
        report.accept(settingsFile(settings.envFile()));
        new HostChecks(settings, report).run();
        new Workspaces(settings)
                .sandbox()
                .ifPresent(sandbox -> report.accept(Finding.of("sandbox", () -> {
                    sandbox.check();
                    return "bwrap works";
                })));
        new OpenCodeChecks(settings, report).run();
        new BackendChecks(settings, report).run();
        MatrixSettings matrix = settings.matrix();
        if (matrix == null) {
            report.accept(Finding.skip("Matrix", "off, since MATRIX_HOMESERVER_URL is not set"));
        } else {
            new MatrixChecks(matrix.account(), report).run();
            Optional.ofNullable(matrix.transcription())
                    .ifPresent(speech -> report.accept(new Transcriber(speech).check()));
        }
    }

    /** Several problems come under a heading. */
    private void reportBadSettings(List<String> lines) {
        if (lines.size() == 1) {
            report.accept(Finding.fail(SETTINGS, lines.get(0)));
        }
        lines.stream()
                .skip(1)
                .forEach(line -> report.accept(Finding.fail(SETTINGS, lines.get(0) + " " + line.strip())));
        report.accept(Finding.skip("the rest", "needs good settings"));
    }

    private static Finding settingsFile(Path file) {
        try {
            return Files.size(file) > 0 && Files.getPosixFilePermissions(file).contains(PosixFilePermission.OTHERS_READ)
                    ? Finding.warn(SETTINGS, "good, but other users may read them. Run `chmod 600 %s`.".formatted(file))
                    : Finding.ok(SETTINGS, "from the environment and " + file);
        } catch (IOException absent) {
            return Finding.ok(SETTINGS, "from the environment alone");
        }
    }
}
