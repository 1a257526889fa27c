package ocbridge.daemon;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import ocbridge.common.settings.SetupException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A folder in which an agent on this machine works. */
public final class Workspace {
    private static final Logger LOG = LoggerFactory.getLogger(Workspace.class);

    private Workspace() {}

    static Path defaultBeside(Path envFile) {
        return envFile.resolveSibling("workspace");
    }

    /** Makes the folder if need be, and refuses one from which the agent could read our secrets without asking. */
    public static void prepare(String setting, Path workspace, List<Path> secrets) {
        try {
            if (!Files.exists(workspace)) {
                Files.createDirectories(workspace);
                makeRepository(workspace);
            }
        } catch (IOException e) {
            throw new SetupException("%s (%s) cannot be used: %s".formatted(setting, workspace, e), e);
        }
        check(setting, workspace, secrets);
    }

    public static void check(String setting, Path workspace, List<Path> secrets) {
        try {
            if (!Files.isDirectory(workspace)) {
                throw new SetupException("%s (%s) must be a folder.".formatted(setting, workspace));
            }
            Path project = projectRoot(workspace.toRealPath());
            for (Path secret : secrets) {
                if (Files.exists(secret) && secret.toRealPath().startsWith(project)) {
                    throw new SetupException(
                            "The agent could read %s, since OpenCode takes all of %s as its project. Set %s to a folder, and git repository, that holds neither .env nor DATA_DIR."
                                    .formatted(secret, project, setting));
                }
            }
        } catch (IOException e) {
            throw new SetupException("%s (%s) cannot be used: %s".formatted(setting, workspace, e), e);
        }
    }

    public static void requireOwnRepository(Path turtles) {
        Path root = projectRoot(real(turtles));
        if (!root.equals(real(turtles))) {
            throw new SetupException(
                    "Turtles could read all of the git repository %s. Set TURTLE_WORKSPACE to a folder apart from it, or run `git init` there."
                            .formatted(root));
        }
    }

    public static void requireApart(Path turtles, Path project) {
        Path theirs = real(turtles);
        if (theirs.startsWith(real(project)) || real(project).startsWith(theirs)) {
            throw new SetupException(
                    "Turtles could read %s. Set TURTLE_WORKSPACE to a folder, and git repository, apart from your projects."
                            .formatted(project));
        }
    }

    /** A folder on another machine is taken as it is written. */
    private static Path real(Path folder) {
        try {
            return folder.toRealPath();
        } catch (IOException e) {
            return folder;
        }
    }

    /** OpenCode counts the whole enclosing git repository as inside its folder. */
    private static Path projectRoot(Path workspace) {
        return Stream.iterate(workspace, Objects::nonNull, Path::getParent)
                .filter(folder -> Files.exists(folder.resolve(".git")))
                .findFirst()
                .orElse(workspace);
    }

    /** A repository of its own keeps it apart from the clone around it, and gives the agent diffs and undo. */
    private static void makeRepository(Path workspace) {
        try {
            new ProcessBuilder("git", "init", "-q", workspace.toString())
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start()
                    .onExit()
                    .join();
        } catch (IOException e) {
            LOG.warn("git is not installed, so the agent's changes in {} cannot be shown or undone", workspace);
        }
    }
}
