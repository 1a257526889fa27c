package ocbridge.daemon.awake;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.lang.ProcessBuilder.Redirect;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import ocbridge.daemon.managed.SearchPath;

/** The shell that suspends the processes of a record, and resumes them when its pipe from this JVM closes. */
final class PauseWatchdog {
    private static final int EXIT_TIMEOUT_SECONDS = 5;

    private final Process shell;

    PauseWatchdog(PauseRecord record) throws IOException {
        List<String> command = new ArrayList<>(SearchPath.of(System.getenv()).inOwnSession());
        command.addAll(List.of(
                "/bin/sh", "-c", script(), "ocbridge-watchdog", record.file().toString()));
        record.processes().forEach(process -> command.add(Long.toString(process.pid())));
        ProcessBuilder builder = new ProcessBuilder(command).redirectError(Redirect.DISCARD);
        builder.environment().merge("PATH", SearchPath.SYSTEM.folders(), (own, system) -> system + ":" + own);
        shell = builder.start();
    }

    /** Waits for the pids that were sent STOP. */
    List<Long> suspended() throws IOException {
        String line = shell.inputReader(UTF_8).readLine();
        if (line == null) {
            throw new IOException("the watchdog exited at once");
        }
        return Arrays.stream(line.split(" "))
                .filter(word -> !word.isEmpty())
                .map(Long::valueOf)
                .toList();
    }

    /** Returns once the watchdog is gone, so that it suspends nothing afterwards. */
    void stop() throws IOException {
        try {
            shell.getOutputStream().close();
            shell.onExit()
                    .completeOnTimeout(shell, EXIT_TIMEOUT_SECONDS, TimeUnit.SECONDS)
                    .join();
        } finally {
            shell.destroyForcibly().onExit().join();
        }
    }

    private static String script() throws IOException {
        try (InputStream script = Objects.requireNonNull(PauseWatchdog.class.getResourceAsStream("watchdog.sh"))) {
            return new String(script.readAllBytes(), UTF_8);
        }
    }
}
