package ocbridge.common.action;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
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

/** The folders that the admin listed, and the sessions in them that a conversation may resume. */
public final class Projects {
    /**
     * @param listed as the settings have it; null for the default project
     * @param folder as the agent names it
     */
    public record Project(BackendName backend, @Nullable String listed, String folder) {}

    public record Resumable(Project project, SessionListing.Listed listed) {
        public Session session() {
            return listed.session().on(project.backend());
        }
    }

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
        String directory = new SessionFactory(backend).directory(conversation);
        String named = project.listed() == null ? backend.workspace() : project.listed();
        return project.folder().equals(directory) || Objects.equals(named, directory);
    }

    /**
     * Where the next prompt works, as far as the database and the settings say; null for the agent's own folder, or while the
     * backend is not known.
     */
    public @Nullable String directory(Conversation conversation) {
        Session session = conversation.session();
        return session != null
                ? session.directory()
                : placement
                        .known(conversation)
                        .map(backend -> new SessionFactory(backend).project(conversation.choices()))
                        .orElse(null);
    }

    /** The folder in which a new session would work, with choices that name their backend. Calls the agent. */
    public String folderFor(Choices choices) {
        Backend backend = backends.get(requireNonNull(choices.backend()));
        return folder(backend, new SessionFactory(backend).project(choices));
    }

    /** The next prompt starts a new session there. */
    public void enter(ConversationId conversation, Project project) {
        database.atomically(() -> {
            turns.requireIdle(conversation);
            conversations.chooseProject(conversation, project.listed());
            conversations.bind(conversation, null);
        });
    }

    /** Those of the conversation's backend, newest first, including its own. Calls the agent. */
    public List<Resumable> sessions(ConversationId conversation) {
        Backend backend = placement.require(conversations.get(conversation));
        SessionListing listing = backend.agent().require(SessionListing.class);
        return all(backend).stream()
                .flatMap(project -> listing.sessions(project.folder()).stream()
                        .filter(listed -> listed.session().directory().equals(project.folder()))
                        .map(listed -> new Resumable(project, listed)))
                .filter(found -> !found.listed().toolless() && isAvailableTo(conversation, found.session()))
                .sorted(Comparator.comparing((Resumable found) -> found.listed().updated())
                        .reversed())
                .toList();
    }

    /** Whether someone is at work in that session outside the bridge. Calls the agent. */
    public boolean isInUse(ConversationId conversation, Resumable chosen) {
        turns.requireIdle(conversation);
        Session session = chosen.session();
        return backends.agentOf(session)
                .activeSessions(Set.of(session.directory()))
                .contains(session.id());
    }

    /** False if another conversation has taken the session since it was listed. */
    public boolean resume(ConversationId conversation, Resumable chosen) {
        return database.transaction(db -> {
            turns.requireIdle(conversation);
            if (!isAvailableTo(conversation, chosen.session())) {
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

    private boolean isAvailableTo(ConversationId conversation, Session session) {
        return conversations
                .holding(session.id())
                .map(holder -> holder.id().equals(conversation))
                .orElseGet(() -> !turns.anyUnfinishedIn(session.id()));
    }
}
