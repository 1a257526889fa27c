package ocbridge.daemon.awake;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import ocbridge.common.settings.SetupException;
import ocbridge.daemon.awake.ProcessTable.Entry;
import ocbridge.daemon.managed.ProcessIdentity;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Processes that are suspended until this is closed or the JVM ends, however it ends. */
public final class PausedProcesses implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(PausedProcesses.class);
    private static final Duration SUSPEND_TIMEOUT = Duration.ofSeconds(2);
    private static final Duration POLL = Duration.ofMillis(10);

    private @Nullable PauseRecord record;
    private @Nullable PauseWatchdog watchdog;
    private List<Long> pids = List.of();

    private PausedProcesses() {}

    /**
     * Suspends the processes {@link #matching} any of the names.
     *
     * @throws SetupException if that cannot be done safely, with nothing left suspended
     */
    public static PausedProcesses pause(List<String> names, Path recordFolder) {
        // Otherwise, processes that an earlier run left suspended would look as if the user had stopped them.
        resumeLeftovers(recordFolder);
        List<ProcessIdentity> processes = names.stream()
                .flatMap(name -> matching(name).stream())
                .distinct()
                .flatMap(pid -> ProcessIdentity.of(pid).stream())
                .toList();
        PausedProcesses paused = new PausedProcesses();
        try {
            if (!processes.isEmpty()) {
                paused.suspend(processes, recordFolder);
            }
            return paused;
        } catch (IOException e) {
            paused.close();
            throw new SetupException("Cannot pause %s (%s).".formatted(String.join(", ", names), e), e);
        }
    }

    /** This user's processes of exactly this name, except stopped ones, this process and its ancestors. */
    public static List<Long> matching(String name) {
        List<Long> lineage = Stream.iterate(
                        ProcessHandle.current(),
                        Objects::nonNull,
                        process -> process.parent().orElse(null))
                .map(ProcessHandle::pid)
                .toList();
        return ProcessTable.read().stream()
                .filter(process -> process.name().equals(name) && !process.stopped())
                .map(Entry::pid)
                .filter(pid -> !lineage.contains(pid))
                .sorted()
                .toList();
    }

    /** Resumes what an owner that was killed together with its watchdog left suspended. Failures are only logged. */
    public static void resumeLeftovers(Path recordFolder) {
        if (!Files.isDirectory(recordFolder)) {
            return;
        }
        try (DirectoryStream<Path> files = Files.newDirectoryStream(recordFolder, "*" + PauseRecord.SUFFIX)) {
            files.forEach(PausedProcesses::resumeIfOrphaned);
        } catch (IOException e) {
            LOG.warn("Cannot look for suspended processes in {}: {}", recordFolder, e.toString());
        }
    }

    public synchronized List<Long> pids() {
        return pids;
    }

    /** Returns once the processes run, since CONT takes effect as it is sent. */
    @Override
    public synchronized void close() {
        if (record == null) {
            return;
        }
        try {
            if (watchdog != null) {
                watchdog.stop();
            }
            if (Files.exists(record.file()) || !stoppedPids().isEmpty()) {
                record.resume();
            }
            record = null;
        } catch (IOException e) {
            LOG.warn("Cannot resume the processes {}; send them CONT with kill: {}", pids, e.toString());
        }
    }

    private synchronized void suspend(List<ProcessIdentity> processes, Path recordFolder) throws IOException {
        record = PauseRecord.write(recordFolder, processes);
        watchdog = new PauseWatchdog(record);
        pids = watchdog.suspended();
        long deadline = System.nanoTime() + SUSPEND_TIMEOUT.toNanos();
        while (!stoppedPids().containsAll(pids) && System.nanoTime() - deadline < 0) {
            LockSupport.parkNanos(POLL.toNanos());
        }
    }

    private List<Long> stoppedPids() {
        return ProcessTable.read().stream()
                .filter(Entry::stopped)
                .map(Entry::pid)
                .filter(pids::contains)
                .toList();
    }

    private static void resumeIfOrphaned(Path file) {
        try {
            PauseRecord record = PauseRecord.read(file);
            if (!record.owner().isRunning()) {
                record.resume();
            }
        } catch (NoSuchFileException e) {
            LOG.debug("The watchdog of {} has just finished", file);
        } catch (IOException e) {
            LOG.warn("Cannot resume the processes in {}: {}", file, e.toString());
        }
    }
}
