package ocbridge.daemon.managed;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;

/** A child's {@code PATH}. {@link ProcessBuilder} would search the daemon's own instead. */
public record SearchPath(String folders) {
    public static final SearchPath SYSTEM = new SearchPath("/usr/bin:/bin");

    public static SearchPath of(Map<String, String> environment) {
        return new SearchPath(environment.getOrDefault("PATH", ""));
    }

    public Optional<Path> find(String program) {
        return Arrays.stream(folders.split(":"))
                .filter(folder -> !folder.isEmpty())
                .map(folder -> Path.of(folder, program).toAbsolutePath())
                .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
                .findFirst();
    }
}
