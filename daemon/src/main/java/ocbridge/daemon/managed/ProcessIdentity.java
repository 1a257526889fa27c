package ocbridge.daemon.managed;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** One process. Pids are reused, so a pid counts only together with its start time. */
public record ProcessIdentity(long pid, String started) {
    /** The states, in {@code /proc}, of a process that waits to be reaped, or is being reaped. */
    public static final Set<String> ENDED = Set.of("Z", "X");

    private static final Path BOOT_ID = Path.of("/proc/sys/kernel/random/boot_id");
    private static final int START_TICKS_AFTER_NAME = 19;
    private static final Duration GRACE = Duration.ofSeconds(2);
    private static final Duration POLL = Duration.ofMillis(20);

    /** Empty if no such process runs. */
    public static Optional<ProcessIdentity> of(long pid) {
        Optional<String> started = Files.exists(BOOT_ID)
                ? startOnLinux(pid)
                : ProcessHandle.of(pid)
                        .flatMap(process -> process.info().startInstant())
                        .map(Instant::toString);
        return started.map(time -> new ProcessIdentity(pid, time));
    }

    /** On Linux, Java's start time moves whenever the clock is set, and Java takes a zombie for a live process. */
    private static Optional<String> startOnLinux(long pid) {
        try {
            String stat = Files.readString(Path.of("/proc", Long.toString(pid), "stat"), ISO_8859_1);
            String[] afterName = stat.substring(stat.lastIndexOf(')') + 2).split(" ");
            return ENDED.contains(afterName[0])
                    ? Optional.empty()
                    : Optional.of(Files.readString(BOOT_ID).strip() + "+" + afterName[START_TICKS_AFTER_NAME]);
        } catch (IOException gone) {
            return Optional.empty();
        }
    }

    @JsonIgnore
    public boolean isRunning() {
        return of(pid).filter(this::equals).isPresent();
    }

    /** Ends the process and its descendants: SIGTERM, then SIGKILL for those that linger. */
    void end() {
        List<ProcessIdentity> family = handle().stream()
                .flatMap(process -> Stream.concat(Stream.of(process), process.descendants()))
                .flatMap(process -> of(process.pid()).stream())
                .toList();
        signalAndWait(family, ProcessHandle::destroy);
        signalAndWait(family, ProcessHandle::destroyForcibly);
    }

    /** Its descendants of that generation, children being the first. */
    List<ProcessIdentity> below(int generations) {
        Stream<ProcessHandle> level = handle().stream();
        for (int i = 0; i < generations; i++) {
            level = level.flatMap(ProcessHandle::children);
        }
        return level.flatMap(process -> of(process.pid()).stream()).toList();
    }

    private Optional<ProcessHandle> handle() {
        return ProcessHandle.of(pid).filter(process -> isRunning());
    }

    private static void signalAndWait(List<ProcessIdentity> processes, Consumer<ProcessHandle> signal) {
        processes.forEach(process -> process.handle().ifPresent(signal));
        long deadline = System.nanoTime() + GRACE.toNanos();
        while (processes.stream().anyMatch(ProcessIdentity::isRunning) && System.nanoTime() - deadline < 0) {
            LockSupport.parkNanos(POLL.toNanos());
        }
    }
}
