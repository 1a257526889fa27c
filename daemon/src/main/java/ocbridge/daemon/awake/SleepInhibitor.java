package ocbridge.daemon.awake;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import ocbridge.common.settings.Finding;
import ocbridge.daemon.managed.SearchPath;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps the machine from sleeping. A failure is logged once, and is not retried until the next hold. */
public final class SleepInhibitor implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(SleepInhibitor.class);
    private static final String CHECK = "stay awake";
    private static final int CHECK_SECONDS = 10;
    private static final List<String> SYSTEMD_OPTIONS = List.of(
            "--what=sleep:idle:handle-lid-switch",
            "--mode=block",
            "--who=ocbridge",
            "--why=An unattended run is going on");
    private static final List<String> CAFFEINATE_OPTIONS = List.of("-i", "-s");

    /** The kernel closes the pipe however the JVM ends. */
    private static final List<String> UNTIL_INPUT_ENDS = List.of("/bin/sh", "-c", "while read -r _; do :; done");

    private final Map<String, String> environment;
    private @Nullable Process holder;
    private boolean tried;
    private boolean warned;
    private boolean closed;

    public SleepInhibitor(Map<String, String> environment) {
        this.environment = Map.copyOf(environment);
    }

    /** Idempotent, and never waits for the program. */
    public synchronized void hold(boolean wanted) {
        if (!wanted) {
            release();
        } else if (!tried && !closed) {
            tried = true;
            try {
                holder = start(command());
            } catch (IOException e) {
                warnOnce(String.valueOf(e.getMessage()));
            }
        } else if (holder != null && !holder.isAlive()) {
            warnOnce(failure(holder));
            holder = null;
        }
    }

    /** Takes a lock of its own and gives it back. */
    public Finding check() {
        try {
            List<String> command = command();
            Process trial = start(command);
            try {
                trial.getOutputStream().close();
                if (!trial.waitFor(CHECK_SECONDS, TimeUnit.SECONDS)) {
                    return sleepWarning(command.get(0) + " did not answer");
                }
                return trial.exitValue() == 0
                        ? Finding.ok(CHECK, command.get(0) + " works")
                        : sleepWarning(failure(trial));
            } finally {
                trial.destroyForcibly();
            }
        } catch (IOException e) {
            return sleepWarning(String.valueOf(e.getMessage()));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return sleepWarning("the check was interrupted");
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        release();
    }

    private void release() {
        tried = false;
        if (holder == null) {
            return;
        }
        if (!holder.isAlive()) {
            warnOnce(failure(holder));
        }
        holder.destroy(); // Closes the pipe too.
        holder = null;
    }

    private List<String> command() throws IOException {
        return command("systemd-inhibit", SYSTEMD_OPTIONS)
                .or(() -> command("caffeinate", CAFFEINATE_OPTIONS))
                .orElseThrow(() -> new IOException("neither systemd-inhibit nor caffeinate is on the PATH"));
    }

    private Optional<List<String>> command(String program, List<String> options) {
        return SearchPath.of(environment).find(program).map(Path::toString).map(path -> {
            List<String> command = new ArrayList<>(List.of(path));
            command.addAll(options);
            command.addAll(UNTIL_INPUT_ENDS);
            return command;
        });
    }

    private Process start(List<String> command) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.environment().clear();
        builder.environment().putAll(environment);
        return builder.start();
    }

    private void warnOnce(String cause) {
        if (!warned) {
            warned = true;
            LOG.warn("{}", sleepWarning(cause).text());
        }
    }

    private static Finding sleepWarning(String cause) {
        return Finding.warn(CHECK, "The machine may fall asleep during an unattended run: " + cause);
    }

    private static String failure(Process ended) {
        String status = "the inhibitor exited with status " + ended.exitValue();
        try (var output = ended.getInputStream()) {
            // Read only the available bytes, since a child of the program may keep the pipe open.
            String said = new String(output.readNBytes(output.available()), UTF_8).strip();
            return said.isEmpty() ? status : status + " (" + said + ")";
        } catch (IOException unreadable) {
            return status;
        }
    }
}
