package ocbridge.common.action;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import ocbridge.common.actor.Actor;
import ocbridge.common.agent.Session;
import ocbridge.common.agent.SessionHistory;
import ocbridge.common.agent.SessionId;
import ocbridge.common.agent.SessionListing;
import ocbridge.common.branch.Branch;
import ocbridge.common.branch.BranchStore;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.conversation.ConversationStore;
import ocbridge.common.conversation.SessionNote;
import ocbridge.common.conversation.SessionNoteStore;
import ocbridge.common.engine.Placement;
import ocbridge.common.text.SearchQuery;
import ocbridge.common.turn.TurnStore;
import org.jspecify.annotations.Nullable;

/** Lists and searches the sessions that a conversation may take up. Each call asks the agent. */
public record SessionSearch(
        ConversationStore conversations,
        SessionNoteStore notes,
        BranchStore branches,
        TurnStore turns,
        Placement placement,
        Projects projects) {
    /** Each has a folder of its own, which costs a call. */
    private static final int MAX_BRANCHES = 20;

    /** @param branch the one in whose worktree it works, if any */
    public record Found(Projects.Project project, @Nullable Branch branch, SessionListing.Listed listed) {
        public Session session() {
            return listed.session().on(project.backend());
        }

        /** The branch's name, or the last part of the project's path. */
        public String place() {
            return branch == null ? project.folder().replaceFirst(".*/", "") : branch.name();
        }
    }

    /** Those of the conversation's backend, newest first, including its own. */
    public List<Found> all(Actor actor, Conversation conversation) {
        Right.SESSION.require(actor);
        SessionListing listing = placement.require(conversation).agent().require(SessionListing.class);
        SessionAccess access = new SessionAccess(actor, conversation, conversations.all(Conversation.Kind.ROOM));
        return projects.all(conversation).stream()
                .flatMap(project -> Stream.concat(
                        in(listing, project, null),
                        branches.of(Path.of(project.folder())).stream()
                                .filter(branch -> Files.isDirectory(branch.folder()))
                                .limit(MAX_BRANCHES)
                                .flatMap(branch -> in(listing, project, branch))))
                .filter(found -> found.session().equals(conversation.session())
                        || (isFree(conversation, found)
                                && access.allows(
                                        found.listed(),
                                        notes.find(found.session().id()))))
                .sorted(Comparator.comparing((Found found) -> found.listed().updated())
                        .reversed())
                .toList();
    }

    /** By title, place and first prompt, ignoring case and accents. The best come first. */
    public List<Found> matching(Conversation conversation, List<Found> among, String words) {
        SearchQuery query = new SearchQuery(words);
        if (query.isEmpty()) {
            return among;
        }
        SessionHistory history = placement.require(conversation).agent().require(SessionHistory.class);
        return among.stream()
                .map(found -> Map.entry(
                        found,
                        query.match(
                                found.listed().title(), found.place() + " " + topicOf(history, found.session()), "")))
                .filter(match -> match.getValue() != SearchQuery.Match.NONE)
                .sorted(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .toList();
    }

    /** An away run that has ended gives up its session and its branch. */
    boolean isFree(Conversation asking, Found found) {
        SessionId session = found.session().id();
        Stream<Conversation> onBranch = Stream.ofNullable(found.branch())
                .flatMap(branch -> conversations.workingIn(branch.folder().toString()).stream());
        return !turns.anyUnfinishedIn(session)
                && Stream.concat(conversations.holding(session).stream(), onBranch)
                        .allMatch(holder -> holder.id().equals(asking.id()) || isEndedRun(holder, turns));
    }

    static boolean isEndedRun(Conversation conversation, TurnStore turns) {
        return conversation.kind() == Conversation.Kind.AWAY
                && turns.unfinished(conversation.id()).isEmpty();
    }

    private static Stream<Found> in(SessionListing listing, Projects.Project project, @Nullable Branch branch) {
        String folder = branch == null ? project.folder() : branch.folder().toString();
        return listing.sessions(folder).stream()
                .filter(listed -> listed.session().directory().equals(folder))
                .map(listed -> new Found(project, branch, listed));
    }

    /** That of a session begun elsewhere is read once. */
    private String topicOf(SessionHistory history, Session session) {
        return notes.find(session.id()).map(SessionNote::topic).orElseGet(() -> {
            String prompt = history.firstPrompt(session);
            if (!prompt.isEmpty()) {
                notes.setTopic(session.id(), prompt);
            }
            return prompt;
        });
    }
}
