package ocbridge.e2e.rig;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/** One run of a program. Signals reach it alone; closing also ends whatever it left behind. */
public final class Child implements AutoCloseable {
    private static final int TAIL_CHARS = 4000;

    private final Process process;
    private final Path log;
    private final Set<ProcessHandle> offspring = ConcurrentHashMap.newKeySet();

    Child(Process process, Path log) {
        this.process = process;
        this.log = log;
    }

    public Process process() {
        return process;
    }

    /** The processes now running under this one. They are remembered, as orphans cannot be found later. */
    public List<ProcessHandle> descendants() {
        List<ProcessHandle> running = process.descendants().toList();
        offspring.addAll(running);
        return running;
    }

    /** Waits for a server to be ready, and fails at once, with its log, if it exits instead. */
    public void awaitReady(BooleanSupplier ready) {
        Wait.until("the server that logs to " + log, () -> {
            descendants();
            if (!process.isAlive()) {
                throw new IllegalStateException(
                        "Exit %d while starting; %s ends:%n%s".formatted(process.exitValue(), log, logTail()));
            }
            return ready.getAsBoolean();
        });
    }

    /** SIGKILL. */
    public void kill() {
        descendants();
        process.toHandle().destroyForcibly();
        awaitExit();
    }

    /** SIGTERM; returns the exit status. */
    public int terminate() {
        descendants();
        process.toHandle().destroy();
        return awaitExit();
    }

    public int awaitExit() {
        if (!Unchecked.get(() -> process.waitFor(Wait.PATIENCE.toSeconds(), TimeUnit.SECONDS))) {
            throw new AssertionError("Still running; %s ends:%n%s".formatted(log, logTail()));
        }
        return process.exitValue();
    }

    public String log() {
        return new String(Unchecked.get(() -> Files.readAllBytes(log)), UTF_8);
    }

    public String logTail() {
        String all = log();
        return all.substring(Math.max(0, all.length() - TAIL_CHARS));
    }

    @Override
    public void close() {
        kill();
        for (ProcessHandle orphan : offspring) {
            if (orphan.isAlive()) {
                orphan.descendants().forEach(ProcessHandle::destroyForcibly);
                orphan.destroyForcibly();
            }
        }
    }
}
