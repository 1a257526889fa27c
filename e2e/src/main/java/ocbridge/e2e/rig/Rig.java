package ocbridge.e2e.rig;

import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Owns a temporary folder and every process started for it. Closing it, or the JVM's exit, ends them all and deletes
 * the folder. Their logs stay in {@code e2e/target/logs/NAME}.
 */
public final class Rig implements AutoCloseable {
    /** All that a child inherits: provider keys, proxies and the daemon's settings stay out. */
    private static final List<String> INHERITED = List.of("PATH", "JAVA_HOME");

    private final Path root =
            Unchecked.get(() -> Files.createTempDirectory("ocbridge-").toRealPath());
    private final Path logs;
    private final Deque<Child> children = new ConcurrentLinkedDeque<>();
    private final AtomicInteger folders = new AtomicInteger();

    /** What a program left when it ended. */
    public record Finished(int status, String output, String errors) {}

    public Rig(String name) {
        logs = Installed.inProject("e2e/target/logs").resolve(name);
        delete(logs);
        Unchecked.run(() -> Files.createDirectories(logs));
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
    }

    /** A new, empty folder. What runs in it logs to a file of the same name. */
    public Path folder(String name) {
        return Unchecked.get(() -> Files.createDirectory(root.resolve(name + "-" + folders.incrementAndGet())));
    }

    /** A command that runs in one of this rig's folders, which is also its home. */
    public ProcessBuilder command(Path folder, Map<String, String> environment, List<String> words) {
        ProcessBuilder command = new ProcessBuilder(words).directory(folder.toFile());
        command.environment().keySet().retainAll(INHERITED);
        command.environment().put("LANG", "C.UTF-8");
        command.environment().put("HOME", folder.toString());
        command.environment().putAll(environment);
        return command;
    }

    /** Starts a server, with all that it prints going to its log. */
    public Child start(ProcessBuilder command) {
        command.redirectInput(new File("/dev/null")).redirectErrorStream(true);
        return launch(command.redirectOutput(Redirect.appendTo(logOf(command).toFile())), logOf(command));
    }

    /** Starts a program whose input and output are the caller's to use. */
    public Child startPiped(ProcessBuilder command) {
        return launch(command.redirectError(Redirect.appendTo(logOf(command).toFile())), logOf(command));
    }

    /** Runs a program to its end. */
    public Finished run(ProcessBuilder command, String input) {
        Path streams = folder("streams");
        Path in = Unchecked.get(() -> Files.writeString(streams.resolve("in"), input));
        Path out = streams.resolve("out");
        Path err = streams.resolve("err");
        command.redirectInput(in.toFile()).redirectOutput(out.toFile()).redirectError(err.toFile());
        try (Child child = launch(command, err)) {
            return new Finished(child.awaitExit(), Unchecked.get(() -> Files.readString(out)), child.log());
        }
    }

    private Child launch(ProcessBuilder command, Path log) {
        Child child = new Child(Unchecked.get(command::start), log);
        children.push(child);
        return child;
    }

    private Path logOf(ProcessBuilder command) {
        return logs.resolve(root.relativize(command.directory().toPath()).getName(0) + ".log");
    }

    @Override
    public synchronized void close() {
        for (Child child = children.poll(); child != null; child = children.poll()) {
            child.close();
        }
        delete(root);
    }

    private static void delete(Path folder) {
        // A killed server's last child may still be removing files of its own.
        Unchecked.run(() -> Files.walkFileTree(folder, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes unused) {
                return remove(file);
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException gone) {
                return remove(file);
            }

            @Override
            public FileVisitResult postVisitDirectory(Path emptied, @Nullable IOException gone) {
                return remove(emptied);
            }
        }));
    }

    private static FileVisitResult remove(Path path) {
        path.toFile().delete();
        return FileVisitResult.CONTINUE;
    }
}
