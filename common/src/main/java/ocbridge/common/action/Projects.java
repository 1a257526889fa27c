package ocbridge.common.action;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import ocbridge.common.agent.Agent;
import ocbridge.common.agent.Session;
import ocbridge.common.agent.SessionListing;
import ocbridge.common.conversation.Choices;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.conversation.ConversationId;
import ocbridge.common.conversation.ConversationStore;
import ocbridge.common.conversation.SessionDefaults;
import ocbridge.common.conversation.SessionFactory;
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
     * @param listed as {@code OPENCODE_PROJECTS} has it; null for the default project
     * @param folder as the agent names it
     */
    public record Project(@Nullable String listed, String folder) {}

    public record Resumable(Project project, SessionListing.Listed listed) {
        public Session session() {
            return listed.session();
        }
    }

    private static final Logger LOG = LoggerFactory.getLogger(Projects.class);

    private final SessionDefaults defaults;
    private final Database database;
    private final ConversationStore conversations;
    private final TurnStore turns;
    private final SessionFactory sessions;
    private final Agent agent;

    public Projects(
            SessionDefaults defaults,
            Database database,
            ConversationStore conversations,
            TurnStore turns,
            SessionFactory sessions,
            Agent agent) {
        this.sessions = sessions;
        this.defaults = defaults;
        this.database = database;
        this.conversations = conversations;
        this.turns = turns;
        this.agent = agent;
    }

    /** The default one first. One that the agent cannot find is left out. Calls the agent. */
    public List<Project> all() {
        SessionListing listing = agent.require(SessionListing.class);
        List<Project> projects = new ArrayList<>();
        folder(listing, defaults.workspace()).ifPresent(folder -> projects.add(new Project(null, folder)));
        for (String listed : defaults.projects()) {
            folder(listing, listed)
                    .filter(folder ->
                            projects.stream().noneMatch(known -> known.folder().equals(folder)))
                    .ifPresent(folder -> projects.add(new Project(listed, folder)));
        }
        return projects;
    }

    private static Optional<String> folder(SessionListing listing, @Nullable String directory) {
        try {
            return Optional.of(listing.folder(directory));
        } catch (BridgeException e) {
            if (!e.is(Failure.Kind.FOLDER_GONE) && !e.is(Failure.Kind.UPSTREAM_REFUSED)) {
                throw e;
            }
            LOG.warn("OpenCode cannot open the project {}", directory);
            return Optional.empty();
        }
    }

    /** Whether the conversation's next prompt works there. Does not call the agent, since the folder may be gone. */
    public boolean isCurrent(Conversation conversation, Project project) {
        String directory = sessions.directory(conversation);
        String named = project.listed() == null ? defaults.workspace() : project.listed();
        return project.folder().equals(directory) || Objects.equals(named, directory);
    }

    /** Where the next prompt works, as far as the database and the settings say; null for the agent's own folder. */
    public @Nullable String directory(Conversation conversation) {
        return sessions.directory(conversation);
    }

    /** The folder in which a new session with those choices would work. Calls the agent. */
    public String folderFor(Choices choices) {
        return agent.require(SessionListing.class).folder(sessions.project(choices));
    }

    /** The folder in which the conversation's next prompt works. May call the agent. */
    public String current(Conversation conversation) {
        Session session = conversation.session();
        return session == null ? folderFor(conversation.choices()) : session.directory();
    }

    /** The next prompt starts a new session there. */
    public void enter(ConversationId conversation, Project project) {
        database.atomically(() -> {
            turns.requireIdle(conversation);
            conversations.chooseProject(conversation, project.listed());
            conversations.bind(conversation, null);
        });
    }

    /** Newest first, including the conversation's own. Calls the agent. */
    public List<Resumable> sessions(ConversationId conversation) {
        SessionListing listing = agent.require(SessionListing.class);
        return all().stream()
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
        return agent.activeSessions(Set.of(session.directory())).contains(session.id());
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
