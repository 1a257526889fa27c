package ocbridge.console.terminal;

import com.pty4j.PtyProcessBuilder;
import com.pty4j.WinSize;
import com.pty4j.unix.UnixPtyProcess;
import com.sun.jna.NativeLong;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import ocbridge.common.workspace.Confinement;

/** The user's shell on a pseudo-terminal. The native code is loaded when the first one starts. */
final class Shell {
    /** A service's user has a shell that refuses to run. */
    private static final String START = """
            case $SHELL in ''|*/nologin|*/false) SHELL=$(command -v bash || echo /bin/sh);; esac
            export SHELL
            exec "$SHELL" -i
            """;

    private static final int WRITE_BYTES = 4096;
    private static final int RETRY_MILLIS = 20;
    private static final int GRACE_SECONDS = 1;

    private final UnixPtyProcess process;

    Shell(Confinement confinement, Path directory, WindowSize size) throws IOException {
        Confinement.Command command = confinement.confine(List.of("/bin/sh", "-c", START), directory);
        Map<String, String> environment = new HashMap<>(command.environment());
        environment.put("TERM", "xterm-256color");
        environment.put("COLORTERM", "truecolor");
        environment.putIfAbsent("LANG", "C.UTF-8");
        process = (UnixPtyProcess) new PtyProcessBuilder(command.words().toArray(String[]::new))
                .setDirectory(command.directory().toString())
                .setEnvironment(environment)
                .setInitialColumns(size.columns())
                .setInitialRows(size.rows())
                .start();
        // A blocking write to a program that reads nothing would not return even when that program is killed.
        Libc.INSTANCE.fcntl(descriptor(), Libc.F_SETFL, Libc.O_NONBLOCK);
    }

    /** Returns -1 once the shell has ended and its output has been read. */
    int read(byte[] buffer) throws IOException, InterruptedException {
        int length = process.getInputStream().read(buffer);
        // A Ctrl+C discards output, and pty4j takes a read that then finds none for the end.
        while (length < 0 && !process.waitFor(RETRY_MILLIS, TimeUnit.MILLISECONDS)) {
            length = process.getInputStream().read(buffer);
        }
        return length;
    }

    /** Waits while the program in the foreground reads nothing, and gives up when the shell ends. */
    void write(byte[] input) throws InterruptedException {
        int start = 0;
        while (start < input.length && process.isAlive()) {
            int written = writeSome(Arrays.copyOfRange(input, start, Math.min(input.length, start + WRITE_BYTES)));
            if (written > 0) {
                start += written;
            } else {
                Thread.sleep(RETRY_MILLIS);
            }
        }
    }

    private synchronized int writeSome(byte[] input) {
        return Libc.INSTANCE
                .write(descriptor(), input, new NativeLong(input.length))
                .intValue();
    }

    void resize(WindowSize size) {
        process.setWinSize(new WinSize(size.columns(), size.rows()));
    }

    /** Hangs up on the shell and all that it started, and kills what is left. Call it once. */
    void end() {
        List<ProcessHandle> members = members();
        members.forEach(member -> Libc.INSTANCE.kill((int) member.pid(), Libc.SIGHUP));
        try {
            process.waitFor(GRACE_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        Stream.concat(members.stream(), members().stream()).forEach(ProcessHandle::destroyForcibly);
    }

    /** Gives the pseudo-terminal back. */
    synchronized void release() throws IOException {
        process.getInputStream().close();
    }

    /** The session holds the jobs whose parent has gone, and the descendants hold those that left the session. */
    private List<ProcessHandle> members() {
        return ProcessHandle.allProcesses()
                .filter(other -> Libc.INSTANCE.getsid((int) other.pid()) == process.pid())
                .flatMap(member -> Stream.concat(Stream.of(member), member.descendants()))
                .distinct()
                .toList();
    }

    /** -1 once it is released. */
    private int descriptor() {
        return process.getPty().getMasterFD();
    }
}
