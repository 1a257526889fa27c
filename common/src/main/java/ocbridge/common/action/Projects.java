package ocbridge.common.action;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import ocbridge.common.actor.Actor;
import ocbridge.common.agent.Backend;
import ocbridge.common.agent.BackendName;
import ocbridge.common.agent.Backends;
import ocbridge.common.agent.Session;
import ocbridge.common.agent.SessionListing;
import ocbridge.common.conversation.Choices;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.conversation.ConversationId;
import ocbridge.common.conversation.ConversationStore;
import ocbridge.common.conversation.SessionFactory;
import ocbridge.common.engine.Placement;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.failure.Failure;
import ocbridge.common.storage.Database;
import ocbridge.common.turn.TurnStore;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The folders that the admin listed. */
public final class Projects {
    /**
     * @param listed as the settings have it; null for the default project
     * @param folder as the agent names it
     */
    public record Project(BackendName backend, @Nullable String listed, String folder) {}

    private static final Logger LOG = LoggerFactory.getLogger(Projects.class);

    private final Database database;
    private final ConversationStore conversations;
    private final TurnStore turns;
    private final Backends backends;
    private final Placement placement;

    public Projects(
            Database database,
            ConversationStore conversations,
            TurnStore turns,
            Backends backends,
            Placement placement) {
        this.database = database;
        this.conversations = conversations;
        this.turns = turns;
        this.backends = backends;
        this.placement = placement;
    }

    /** Those of the conversation's backend, the default one first. One that the agent cannot find is left out. Calls the agent. */
    public List<Project> all(Conversation conversation) {
        return all(placement.require(conversation));
    }

    /** Those of a backend that the choices name. */
    public List<Project> all(Choices choices) {
        return all(backends.get(requireNonNull(choices.backend())));
    }

    private static List<Project> all(Backend backend) {
        List<Project> projects = new ArrayList<>();
        find(backend, backend.workspace()).ifPresent(folder -> projects.add(new Project(backend.name(), null, folder)));
        for (String listed : backend.projects()) {
            find(backend, listed)
                    .filter(folder ->
                            projects.stream().noneMatch(known -> known.folder().equals(folder)))
                    .ifPresent(folder -> projects.add(new Project(backend.name(), listed, folder)));
        }
        return projects;
    }

    private static Optional<String> find(Backend backend, @Nullable String directory) {
        try {
            return Optional.of(folder(backend, directory));
        } catch (BridgeException e) {
            if (!e.is(Failure.Kind.FOLDER_GONE) && !e.is(Failure.Kind.UPSTREAM_REFUSED)) {
                throw e;
            }
            LOG.warn("The backend {} cannot open the project {}", backend.name(), directory);
            return Optional.empty();
        }
    }

    /** An agent that has no names of its own for folders takes them as the settings have them. */
    private static String folder(Backend backend, @Nullable String directory) {
        return backend.agent()
                .ability(SessionListing.class)
                .map(listing -> listing.folder(directory))
                .or(() -> Optional.ofNullable(directory))
                .orElseThrow(() -> new BridgeException(Failure.Kind.UNSUPPORTED));
    }

    /** Whether the conversation's next prompt works there. Does not call the agent, since the folder may be gone. */
    public boolean isCurrent(Conversation conversation, Project project) {
        Backend backend = backends.get(project.backend());
        String directory = directory(backend, conversation);
        String named = project.listed() == null ? backend.workspace() : project.listed();
        return project.folder().equals(directory) || Objects.equals(named, directory);
    }

    /**
     * The project of the next prompt, as far as the database and the settings say; null for the agent's own folder, or
     * while the backend is not known.
     */
    public @Nullable String directory(Conversation conversation) {
        return Optional.ofNullable(conversation.session())
                .filter(session -> conversation.branchFolder().isEmpty())
                .map(Session::directory)
                .or(() -> placement.known(conversation).map(backend -> directory(backend, conversation)))
                .orElse(null);
    }

    /** For a worktree, the project that it was made from. */
    private static @Nullable String directory(Backend backend, Conversation conversation) {
        SessionFactory sessions = new SessionFactory(backend);
        return conversation.branchFolder().isPresent()
                ? sessions.project(conversation.choices())
                : sessions.directory(conversation);
    }

    /** The folder in which a new session would work, with choices that name their backend. Calls the agent. */
    public String folderFor(Choices choices) {
        Backend backend = backends.get(requireNonNull(choices.backend()));
        return folder(backend, new SessionFactory(backend).project(choices));
    }

    /** The next prompt starts a new session there. */
    public void enter(Actor actor, ConversationId conversation, Project project) {
        Right.SWITCH.require(actor);
        database.atomically(() -> {
            turns.requireIdle(conversation);
            conversations.chooseProject(conversation, project.listed());
            conversations.moveTo(conversation, null);
        });
    }
}
