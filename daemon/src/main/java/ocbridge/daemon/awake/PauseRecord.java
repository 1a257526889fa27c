package ocbridge.daemon.awake;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import ocbridge.daemon.managed.ProcessIdentity;

/** Who suspended which processes: a line of pid and start time for the owner, then one for each process. */
record PauseRecord(Path file, ProcessIdentity owner, List<ProcessIdentity> processes) {
    static final String SUFFIX = ".paused";

    static PauseRecord write(Path folder, List<ProcessIdentity> processes) throws IOException {
        ProcessIdentity owner =
                ProcessIdentity.of(ProcessHandle.current().pid()).orElseThrow();
        Path file = Files.createDirectories(folder).toAbsolutePath().resolve(UUID.randomUUID() + SUFFIX);
        List<String> lines = Stream.concat(Stream.of(owner), processes.stream())
                .map(process -> process.pid() + " " + process.started())
                .toList();
        Path draft = Files.write(Path.of(file + ".new"), lines);
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        return new PauseRecord(file, owner, processes);
    }

    static PauseRecord read(Path file) throws IOException {
        List<String> lines = Files.readAllLines(file);
        if (lines.isEmpty() || !lines.stream().allMatch(line -> line.matches("\\d{1,10} \\S+"))) {
            throw new IOException("It is not a record of suspended processes; delete it.");
        }
        List<ProcessIdentity> all = lines.stream()
                .map(line -> line.split(" ", 2))
                .map(words -> new ProcessIdentity(Long.parseLong(words[0]), words[1]))
                .toList();
        return new PauseRecord(file, all.get(0), all.subList(1, all.size()));
    }

    /** Does the work of a watchdog that was killed. After a failure the record stays, for another try. */
    void resume() throws IOException {
        boolean failed = false;
        for (ProcessIdentity process : processes) {
            failed |= process.isRunning() && !sendCont(process) && process.isRunning();
        }
        if (failed) {
            throw new IOException("Not every process took the signal CONT.");
        }
        Files.deleteIfExists(file);
    }

    private static boolean sendCont(ProcessIdentity process) throws IOException {
        Process kill = new ProcessBuilder("/bin/sh", "-c", "kill -s CONT " + process.pid()).start();
        return kill.onExit().join().exitValue() == 0;
    }
}
