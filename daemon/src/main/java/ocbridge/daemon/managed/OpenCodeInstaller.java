package ocbridge.daemon.managed;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import ocbridge.common.settings.SetupException;
import ocbridge.daemon.data.FileTree;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Provides the {@code opencode} program: the user's own, or else a pinned one that npm installs. */
final class OpenCodeInstaller {
    private static final Logger LOG = LoggerFactory.getLogger(OpenCodeInstaller.class);
    private static final String VERSION = "2.2.5";
    private static final String PACKAGE = "@opencode/cli@" + VERSION;
    private static final String PROGRAM = "node_modules/.bin/opencode";
    private static final String DRAFT_PREFIX = "installing-";
    private static final int MAX_MINUTES = 20;

    private final Path folder;
    private final Path log;
    private final Map<String, String> environment;
    private @Nullable Process step;
    private boolean cancelled;

    OpenCodeInstaller(Path folder, Map<String, String> environment) {
        this.folder = folder;
        this.log = folder.resolve("install.log");
        this.environment = environment;
    }

    Path program() throws IOException, InterruptedException {
        Optional<Path> present = present();
        if (present.isEmpty()) {
            installAs(home());
        }
        return present.orElse(home().resolve(PROGRAM));
    }

    Optional<Path> present() {
        return SearchPath.of(environment)
                .find("opencode")
                .or(() -> Optional.of(home().resolve(PROGRAM)).filter(Files::isExecutable));
    }

    Path home() {
        return folder.resolve("cli-" + VERSION);
    }

    synchronized void cancel() {
        cancelled = true;
        if (step != null && step.isAlive()) {
            end(step);
        }
    }

    /** Installs in a temporary folder and renames it, so that an interrupted installation never looks complete. */
    private void installAs(Path home) throws IOException, InterruptedException {
        Path npm = SearchPath.of(environment)
                .find("npm")
                .orElseThrow(() -> new SetupException("Neither opencode nor npm is on PATH. Install OpenCode, or"
                        + " Node.js so that ocbridge can install it, or set OPENCODE_BASE_URL to a running server."));
        LOG.info("opencode is not on PATH: installing {} into {}. This can take a few minutes.", PACKAGE, home);
        discard(home);
        discardDrafts();
        Files.deleteIfExists(log);
        Path draft = Files.createTempDirectory(folder, DRAFT_PREFIX);
        try {
            // The package's install script puts the program in place, and newer npm wants such scripts listed.
            Files.writeString(draft.resolve("package.json"), "{\"allowScripts\": {\"" + PACKAGE + "\": true}}");
            run(npm.toString(), "install", "--prefix", draft.toString(), "--no-audit", "--no-fund", PACKAGE);
            if (!Files.isExecutable(draft.resolve(PROGRAM))) {
                throw failure("it left no opencode program");
            }
            run(draft.resolve(PROGRAM).toString(), "--version");
            Files.move(draft, home, ATOMIC_MOVE);
        } finally {
            discardDrafts();
        }
    }

    private void run(String... command) throws IOException, InterruptedException {
        Process process = startStep(command);
        try {
            if (!process.waitFor(MAX_MINUTES, TimeUnit.MINUTES)) {
                throw failure("it took more than " + MAX_MINUTES + " minutes");
            }
            if (process.exitValue() != 0) {
                throw failure(Path.of(command[0]).getFileName() + " ended with status " + process.exitValue());
            }
        } finally {
            if (process.isAlive()) {
                end(process);
            }
        }
    }

    private synchronized Process startStep(String... command) throws IOException {
        if (cancelled) {
            throw failure("ocbridge is stopping");
        }
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectInput(new File("/dev/null"))
                .redirectErrorStream(true)
                .redirectOutput(Redirect.appendTo(log.toFile()));
        builder.environment().clear();
        builder.environment().putAll(environment);
        step = builder.start();
        return step;
    }

    private static void end(Process process) {
        ProcessIdentity.of(process.pid()).ifPresent(ProcessIdentity::end);
    }

    private SetupException failure(String cause) {
        return new SetupException("Could not install %s with npm: %s. See %s, or put your own opencode on PATH."
                .formatted(PACKAGE, cause, log));
    }

    private void discardDrafts() throws IOException {
        try (DirectoryStream<Path> drafts = Files.newDirectoryStream(folder, DRAFT_PREFIX + "*")) {
            drafts.forEach(OpenCodeInstaller::discard);
        }
    }

    /** A failure is only logged: the npm of a daemon that was killed may still be writing there. */
    private static void discard(Path tree) {
        try {
            FileTree.delete(tree);
        } catch (IOException | UncheckedIOException e) {
            LOG.warn("Cannot remove {}: {}", tree, e.toString());
        }
    }
}
