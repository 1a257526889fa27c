package ocbridge.common.action;

import java.nio.file.Path;
import java.util.List;
import ocbridge.common.actor.Actor;
import ocbridge.common.agent.Backend;
import ocbridge.common.agent.Backends;
import ocbridge.common.agent.Session;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.conversation.SessionFactory;
import ocbridge.common.engine.Placement;
import ocbridge.common.workspace.FileRefusal;
import ocbridge.common.workspace.ProjectFolder;

/** Finds the folder in which a conversation works. Each method may throw a {@link FileRefusal}. */
public final class ProjectFolders {
    /**
     * @param directory as the agent names it
     * @param isLocal false if its backend is on another machine. A folder here with the same path is then another folder
     */
    public record Location(String directory, boolean isLocal) {}

    private final Projects projects;
    private final Backends backends;
    private final Placement placement;
    private final List<Path> secrets;

    public ProjectFolders(Projects projects, Backends backends, Placement placement, List<Path> secrets) {
        this.projects = projects;
        this.backends = backends;
        this.placement = placement;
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
        return at(locate(conversation));
    }

    /** May call the agent. */
    public Location locate(Conversation conversation) {
        Session session = conversation.session();
        if (session != null) {
            return locate(session);
        }
        Backend backend = placement.require(conversation);
        String named = new SessionFactory(backend).directory(conversation);
        return new Location(
                named == null ? projects.folderFor(conversation.choices().on(backend.name())) : named,
                backend.isLocal());
    }

    /** For someone who is to be sent its files. May call the agent. */
    public Location locateToFetch(Actor actor, Conversation conversation) {
        Right.FETCH.require(actor);
        return locate(conversation);
    }

    public Location locate(Session session) {
        return new Location(session.directory(), backends.isLocal(session.backend()));
    }

    public ProjectFolder at(Location location) {
        return location.isLocal() ? at(location.directory()) : ProjectFolder.elsewhere();
    }

    /** @param directory that of a local {@link Location} */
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
