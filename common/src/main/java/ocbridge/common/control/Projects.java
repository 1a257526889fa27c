package ocbridge.common.control;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import ocbridge.common.CoreSettings;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.conversation.ConversationId;
import ocbridge.common.conversation.Conversations;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.failure.Failure;
import ocbridge.common.opencode.OpenCode;
import ocbridge.common.opencode.Session;
import ocbridge.common.opencode.Workbench;
import ocbridge.common.storage.Database;
import ocbridge.common.turn.Sessions;
import ocbridge.common.turn.TurnStore;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The folders that the admin listed, and the sessions in them that a conversation may take up. */
public final class Projects {
    /**
     * @param listed as {@code OPENCODE_PROJECTS} has it; null for the default project
     * @param folder as OpenCode names it
     */
    public record Project(@Nullable String listed, String folder) {}

    public record Resumable(Project project, Workbench.Listed listed) {
        public Session session() {
            return listed.session();
        }
    }

    private static final Logger LOG = LoggerFactory.getLogger(Projects.class);

    private final CoreSettings settings;
    private final Database database;
    private final Conversations conversations;
    private final TurnStore turns;
    private final Sessions sessions;
    private final OpenCode openCode;

    public Projects(
            CoreSettings settings,
            Database database,
            Conversations conversations,
            TurnStore turns,
            Sessions sessions,
            OpenCode openCode) {
        this.sessions = sessions;
        this.settings = settings;
        this.database = database;
        this.conversations = conversations;
        this.turns = turns;
        this.openCode = openCode;
    }

    /** The default one first. One that OpenCode cannot find is left out. Calls OpenCode. */
    public List<Project> all() {
        Workbench workbench = openCode.workbench();
        List<Project> projects = new ArrayList<>();
        folder(workbench, settings.workspace()).ifPresent(folder -> projects.add(new Project(null, folder)));
        for (String listed : settings.projects()) {
            folder(workbench, listed)
                    .filter(folder ->
                            projects.stream().noneMatch(known -> known.folder().equals(folder)))
                    .ifPresent(folder -> projects.add(new Project(listed, folder)));
        }
        return projects;
    }

    private static Optional<String> folder(Workbench workbench, @Nullable String directory) {
        try {
            return Optional.of(workbench.folder(directory));
        } catch (BridgeException e) {
            if (!e.is(Failure.Kind.FOLDER_GONE) && !e.is(Failure.Kind.UPSTREAM_REFUSED)) {
                throw e;
            }
            LOG.warn("OpenCode cannot open the project {}", directory);
            return Optional.empty();
        }
    }

    /** Whether the conversation's next prompt works there. It needs no call about a folder that may be gone. */
    public boolean isCurrent(Conversation conversation, Project project) {
        String directory = sessions.directory(conversation);
        String named = project.listed() == null ? settings.workspace() : project.listed();
        return project.folder().equals(directory) || Objects.equals(named, directory);
    }

    /** The folder in which the conversation's next prompt works. May call OpenCode. */
    public String current(Conversation conversation) {
        Session session = conversation.session();
        return session == null
                ? openCode.workbench().folder(sessions.project(conversation.choices()))
                : session.directory();
    }

    /** The next prompt starts a new session there. */
    public void enter(ConversationId conversation, Project project) {
        database.atomically(() -> {
            turns.requireIdle(conversation);
            conversations.chooseProject(conversation, project.listed());
            conversations.bind(conversation, null);
        });
    }

    /** The latest first, with the conversation's own. Calls OpenCode. */
    public List<Resumable> sessions(ConversationId conversation) {
        Workbench workbench = openCode.workbench();
        return all().stream()
                .flatMap(project -> workbench.sessions(project.folder()).stream()
                        .filter(listed -> listed.session().directory().equals(project.folder()))
                        .map(listed -> new Resumable(project, listed)))
                .filter(found -> !found.listed().toolless() && isOpenTo(conversation, found.session()))
                .sorted(Comparator.comparing((Resumable found) -> found.listed().updated())
                        .reversed())
                .toList();
    }

    /** False if another conversation has taken the session since it was listed. */
    public boolean resume(ConversationId conversation, Resumable chosen) {
        return database.transaction(db -> {
            turns.requireIdle(conversation);
            if (!isOpenTo(conversation, chosen.session())) {
                return false;
            }
            if (conversations.holding(chosen.session().id()).isEmpty()) {
                conversations.chooseProject(conversation, chosen.project().listed());
                conversations.resume(
                        conversation, chosen.session(), chosen.listed().cost());
            }
            return true;
        });
    }

    private boolean isOpenTo(ConversationId conversation, Session session) {
        return conversations
                .holding(session.id())
                .map(holder -> holder.id().equals(conversation))
                .orElseGet(() -> !turns.anyUnfinishedIn(session.id()));
    }
}
