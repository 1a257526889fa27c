package ocbridge.common.agent.acp.profile;

import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.failure.Failure;

/** For an agent that cannot be told to ignore a project's hooks, plugins or MCP servers. */
final class ProjectFiles {
    private ProjectFiles() {}

    /** @throws BridgeException {@code PROJECT_UNTRUSTED} if one of those files in the project would be run */
    static void refuse(String directory, List<String> names, Predicate<Path> wouldRun) {
        Optional<Path> found = projectFolders(Path.of(directory)).stream()
                .flatMap(folder -> names.stream().map(folder::resolve))
                .filter(wouldRun)
                .findFirst();
        if (found.isPresent()) {
            throw new BridgeException(
                    Failure.Kind.PROJECT_UNTRUSTED, found.get().toString());
        }
    }

    /** The folder and those above it, up to the home folder, whose settings are the user's own. */
    private static List<Path> projectFolders(Path folder) {
        Path home = Path.of(System.getenv().getOrDefault("HOME", System.getProperty("user.home", "/")));
        return Stream.iterate(folder, Objects::nonNull, Path::getParent)
                .takeWhile(above -> !above.equals(home))
                .toList();
    }
}
