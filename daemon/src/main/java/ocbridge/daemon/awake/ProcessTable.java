package ocbridge.daemon.awake;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import ocbridge.daemon.managed.ProcessIdentity;

/** This user's live processes, from {@code /proc} on Linux and from {@code ps} elsewhere. */
final class ProcessTable {
    private static final Path SELF = Path.of("/proc/self/status");
    private static final int COMM_BYTES = 15;

    record Entry(long pid, String name, boolean stopped) {}

    private ProcessTable() {}

    static List<Entry> read() {
        try {
            if (!Files.exists(SELF)) {
                return fromPs();
            }
            String user = field(bytes(SELF), "Uid:");
            return ProcessHandle.allProcesses()
                    .flatMap(process -> fromProc(process.pid(), user).stream())
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot list the processes", e);
        }
    }

    private static Optional<Entry> fromProc(long pid, String user) {
        Path folder = Path.of("/proc", Long.toString(pid));
        try {
            String status = bytes(folder.resolve("status"));
            String state = field(status, "State:");
            return field(status, "Uid:").equals(user) && !ProcessIdentity.ENDED.contains(state)
                    ? Optional.of(new Entry(pid, name(folder), state.equalsIgnoreCase("T")))
                    : Optional.empty();
        } catch (IOException gone) {
            return Optional.empty();
        }
    }

    /** The kernel cuts a name short. The rest is in the command line, where a script follows its interpreter. */
    private static String name(Path folder) throws IOException {
        String comm = bytes(folder.resolve("comm")).replaceFirst("\n\\z", "");
        String name = comm.length() < COMM_BYTES
                ? comm
                : Arrays.stream(bytes(folder.resolve("cmdline")).split("\0"))
                        .map(ProcessTable::fileName)
                        .filter(word -> word.startsWith(comm))
                        .findFirst()
                        .orElse(comm);
        return new String(name.getBytes(ISO_8859_1), UTF_8);
    }

    private static String field(String status, String label) throws IOException {
        return status.lines()
                .filter(line -> line.startsWith(label))
                .map(line -> line.split("\\s+", 3)[1])
                .findFirst()
                .orElseThrow(() -> new IOException("A process's status lacks " + label));
    }

    private static String bytes(Path file) throws IOException {
        return Files.readString(file, ISO_8859_1);
    }

    private static List<Entry> fromPs() throws IOException {
        Process ps = new ProcessBuilder(
                        "/bin/ps",
                        "-ww",
                        "-U",
                        System.getProperty("user.name"),
                        "-o",
                        "pid=",
                        "-o",
                        "state=",
                        "-o",
                        "comm=")
                .redirectError(Redirect.DISCARD)
                .start();
        try (BufferedReader output = ps.inputReader(UTF_8)) {
            return output.lines()
                    .map(line -> line.strip().split("\\s+", 3))
                    .filter(row -> row.length == 3 && !row[1].startsWith("Z"))
                    .map(row -> new Entry(Long.parseLong(row[0]), fileName(row[2]), row[1].startsWith("T")))
                    .toList();
        }
    }

    private static String fileName(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }
}
