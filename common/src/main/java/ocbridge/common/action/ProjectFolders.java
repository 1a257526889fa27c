package ocbridge.common.action;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.workspace.FileRefusal;
import ocbridge.common.workspace.ProjectFolder;

/** Finds the folder in which a conversation works. Each method may throw a {@link FileRefusal}. */
public final class ProjectFolders {
    private final Projects projects;
    private final List<Path> secrets;

    public ProjectFolders(Projects projects, List<Path> secrets) {
        this.projects = projects;
        this.secrets = secrets;
    }

    /** Refuses with {@code ELSEWHERE} if it is not on this machine. May call the agent. */
    public ProjectFolder local(Conversation conversation) {
        ProjectFolder folder = of(conversation);
        folder.requireLocal();
        return folder;
    }

    /** One that is not on this machine has no files. May call the agent. */
    public ProjectFolder of(Conversation conversation) {
        return at(directory(conversation));
    }

    /** As the agent names it. May call the agent. */
    public String directory(Conversation conversation) {
        return knownDirectory(conversation).orElseGet(() -> projects.current(conversation));
    }

    /** Never calls the agent, so it is empty before the first session in the agent's own folder. */
    public Optional<String> knownDirectory(Conversation conversation) {
        return Optional.ofNullable(projects.directory(conversation));
    }

    /** @param directory a session's, or one from {@link #directory} */
    public ProjectFolder at(String directory) {
        Path root = Path.of(directory);
        // An OpenCode in a container often works in "/" or "/root", which mean something else here.
        if (Path.of(System.getProperty("user.home")).startsWith(root)) {
            throw new FileRefusal(
                    FileRefusal.Reason.HOME_FOLDER,
                    "A whole home folder is not shown. Set OPENCODE_WORKSPACE to a project.");
        }
        return new ProjectFolder(root, secrets);
    }
}
