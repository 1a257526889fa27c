package ocbridge.console.files;

import java.nio.file.Path;
import java.util.List;
import ocbridge.common.action.Projects;
import ocbridge.common.conversation.Conversation;
import ocbridge.console.Refusal;

/** Finds a conversation's folder, which must be on this machine too. */
public record ProjectFolders(Projects projects, List<Path> secrets) {
    public ProjectFolder of(Conversation conversation) {
        String known = projects.directory(conversation);
        Path root = Path.of(known == null ? projects.current(conversation) : known);
        // An OpenCode in a container often works in "/" or "/root", which mean something else here.
        if (Path.of(System.getProperty("user.home")).startsWith(root)) {
            throw new Refusal(404, "A whole home folder is not shown. Set OPENCODE_WORKSPACE to a project.");
        }
        return new ProjectFolder(root, secrets);
    }
}
