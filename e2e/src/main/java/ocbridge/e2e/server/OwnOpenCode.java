package ocbridge.e2e.server;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * An OpenCode that a daemon started. What it starts in turn is left out: it runs short {@code git} commands at any
 * time.
 *
 * @param wrappers the sandbox's processes between the daemon and the server, outermost last
 */
public record OwnOpenCode(ProcessHandle server, List<ProcessHandle> wrappers) {
    static List<OwnOpenCode> among(List<ProcessHandle> descendants) {
        return descendants.stream()
                .filter(process -> runs("opencode", process))
                .map(process -> new OwnOpenCode(process, ancestors(process, descendants)))
                // Until it has become git, a child still looks like OpenCode. One that has ended has no parent.
                .filter(found -> found.wrappers.stream().noneMatch(wrapper -> runs("opencode", wrapper)))
                .filter(OwnOpenCode::isRunning)
                .toList();
    }

    /** The server or its innermost wrapper whose program has a name that begins so. */
    public ProcessHandle running(String program) {
        return processes().filter(process -> runs(program, process)).findFirst().orElseThrow();
    }

    public boolean isRunning() {
        return processes().allMatch(process -> program(process).isPresent());
    }

    public boolean hasEnded() {
        return processes().allMatch(process -> program(process).isEmpty());
    }

    private Stream<ProcessHandle> processes() {
        return Stream.concat(Stream.of(server), wrappers.stream());
    }

    private static List<ProcessHandle> ancestors(ProcessHandle process, List<ProcessHandle> among) {
        return Stream.iterate(
                        process.parent(),
                        parent -> parent.filter(among::contains).isPresent(),
                        parent -> parent.flatMap(ProcessHandle::parent))
                .flatMap(Optional::stream)
                .toList();
    }

    private static boolean runs(String name, ProcessHandle process) {
        return program(process).filter(program -> program.startsWith(name)).isPresent();
    }

    /** An orphan that has ended counts as alive until it is reaped, but has no program any more. */
    private static Optional<String> program(ProcessHandle process) {
        return process.info().command().map(path -> String.valueOf(Path.of(path).getFileName()));
    }
}
