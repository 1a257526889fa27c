package ocbridge.common.action;

import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ocbridge.common.actor.Actor;
import ocbridge.common.agent.BackendName;
import ocbridge.common.agent.Backends;
import ocbridge.common.agent.FileChanges;
import ocbridge.common.agent.Session;
import ocbridge.common.agent.SessionId;
import ocbridge.common.agent.SessionListing;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.failure.Failure;
import ocbridge.common.turn.TurnStore;

/**
 * Takes prompts back, and brings them back. The agent restores whole files, and counts as a turn's every file that
 * changed while it ran, so each plan first looks for other sessions' work in them.
 */
public final class Undoing {
    public sealed interface Plan {
        /** @param committed whether a git commit was made since, which stays */
        record Undo(Session session, FileChanges.Prompt earliest, Set<String> files, boolean committed)
                implements Plan {}

        record Redo(Session session) implements Plan {}

        record TooFewPrompts(int available) implements Plan {}

        record NothingUndone() implements Plan {}

        /** Another conversation is at work in the same folder. */
        record FolderBusy() implements Plan {}

        /** Files that may hold another session's work. */
        record Conflicts(Set<String> files) implements Plan {}
    }

    private final TurnStore turns;
    private final Backends backends;

    public Undoing(TurnStore turns, Backends backends) {
        this.turns = turns;
        this.backends = backends;
    }

    /** What the last prompt changed; empty if there is no prompt. Calls the agent. */
    public Optional<List<FileChanges.Change>> lastChanges(Actor actor, Conversation conversation) {
        Right.FETCH.require(actor);
        return Optional.ofNullable(conversation.session()).flatMap(session -> {
            FileChanges files = filesOf(session);
            return files.lastPrompts(session, 1).stream()
                    .findFirst()
                    .map(prompt -> files.changes(session, prompt.id()));
        });
    }

    /**
     * Calls the agent, and changes nothing.
     *
     * @param force whether to go on though another session's work may be lost
     */
    public Plan planUndo(Actor actor, Conversation conversation, int count, boolean force) {
        Right.UNDO.require(actor);
        turns.requireIdle(conversation.id());
        Session session = conversation.session();
        if (session == null) {
            return new Plan.TooFewPrompts(0);
        }
        FileChanges files = filesOf(session);
        List<FileChanges.Prompt> prompts = files.lastPrompts(session, count);
        if (prompts.size() < count) {
            return new Plan.TooFewPrompts(prompts.size());
        }
        FileChanges.Prompt earliest = prompts.get(count - 1);
        FileChanges.Work work = files.workSince(session, earliest.createdAt());
        // The agent first brings back what is undone already.
        SortedSet<String> conflicts = files.undone(session)
                .map(undone -> changedByOthers(session, undone.at(), undone.restores()))
                .orElseGet(TreeSet::new);
        if (!work.files().isEmpty()) {
            conflicts.addAll(changedByOthers(session, earliest.createdAt(), work.files()::contains));
        }
        SortedSet<String> restored = new TreeSet<>(work.files());
        restored.addAll(conflicts);
        return unlessUnsafe(
                new Plan.Undo(session, earliest, restored, work.committed()),
                conversation,
                session,
                force ? Set.of() : conflicts);
    }

    /** Like {@link #planUndo}. */
    public Plan planRedo(Actor actor, Conversation conversation, boolean force) {
        Right.UNDO.require(actor);
        turns.requireIdle(conversation.id());
        Session session = conversation.session();
        if (session == null) {
            return new Plan.NothingUndone();
        }
        return filesOf(session)
                .undone(session)
                .map(undone -> unlessUnsafe(
                        new Plan.Redo(session),
                        conversation,
                        session,
                        force ? Set.of() : changedByOthers(session, undone.at(), undone.restores())))
                .orElse(new Plan.NothingUndone());
    }

    /** Calls the agent. It is not safe to repeat, so the caller first stores that it has begun. */
    public void apply(Plan.Undo undo) {
        filesOf(undo.session()).undo(undo.session(), undo.earliest().id());
    }

    public void apply(Plan.Redo redo) {
        filesOf(redo.session()).redo(redo.session());
    }

    private FileChanges filesOf(Session session) {
        return backends.agentOf(session).require(FileChanges.class, Failure.Kind.NO_FILE_CHANGES);
    }

    private boolean shareFiles(BackendName one, BackendName other) {
        return one.equals(other) || (backends.isLocal(one) && backends.isLocal(other));
    }

    private Plan unlessUnsafe(Plan plan, Conversation conversation, Session session, Set<String> conflicts) {
        // Again, since the calls to the agent took time.
        turns.requireIdle(conversation.id());
        if (turns.runningIn(session.directory()).stream().anyMatch(other -> shareFiles(session.backend(), other))) {
            return new Plan.FolderBusy();
        }
        return conflicts.isEmpty() ? plan : new Plan.Conflicts(conflicts);
    }

    private SortedSet<String> changedByOthers(Session session, Instant since, Predicate<String> restored) {
        FileChanges files = filesOf(session);
        SessionListing listing = backends.agentOf(session).require(SessionListing.class);
        // Each list is limited, so many subagents could push a root session out of the second.
        List<SessionListing.Listed> listed = Stream.concat(
                        listing.sessions(session.directory()).stream(),
                        listing.allSessions(session.directory()).stream().filter(one -> one.parent() != null))
                .toList();
        Set<SessionId> own = withDescendants(session.id(), listed);
        return listed.stream()
                .filter(other -> !own.contains(other.session().id())
                        && other.session().directory().equals(session.directory())
                        // A background subagent may have gone on working since it was last marked as updated.
                        && (other.parent() != null || !other.updated().isBefore(since)))
                .flatMap(other -> files.workSince(other.session(), since).files().stream())
                .filter(restored)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private static Set<SessionId> withDescendants(SessionId root, List<SessionListing.Listed> listed) {
        Set<SessionId> family = new HashSet<>(Set.of(root));
        for (boolean grew = true; grew; ) {
            grew = family.addAll(listed.stream()
                    .filter(one -> family.contains(one.parent()))
                    .map(one -> one.session().id())
                    .toList());
        }
        return family;
    }
}
