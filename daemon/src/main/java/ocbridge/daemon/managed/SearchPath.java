package ocbridge.daemon.managed;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import ocbridge.common.settings.SetupException;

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

    /** A command prefix that shields a program from the terminal's Ctrl+C and hang-up. macOS has Perl but no setsid. */
    public List<String> inOwnSession() {
        return findAnywhere("setsid")
                .map(setsid -> List.of(setsid))
                .or(() ->
                        findAnywhere("perl").map(perl -> List.of(perl, "-MPOSIX", "-e", "POSIX::setsid(); exec @ARGV")))
                .orElseThrow(() -> new SetupException("This needs setsid or perl on PATH. Install one."));
    }

    private Optional<String> findAnywhere(String program) {
        return find(program).or(() -> SYSTEM.find(program)).map(Path::toString);
    }
}
