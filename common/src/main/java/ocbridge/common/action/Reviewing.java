package ocbridge.common.action;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import ocbridge.common.actor.Actor;
import ocbridge.common.branch.Branch;
import ocbridge.common.branch.BranchPhrase;
import ocbridge.common.branch.Work;
import ocbridge.common.branch.Worktrees;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.conversation.SessionNote;
import ocbridge.common.conversation.SessionNoteStore;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.failure.Failure;
import ocbridge.common.phrase.Declined;
import ocbridge.common.phrase.Phrase;
import ocbridge.common.phrase.Sentence;
import ocbridge.common.storage.Database;
import ocbridge.common.text.Texts;
import ocbridge.common.turn.Transports;
import ocbridge.common.turn.TurnStore;
import ocbridge.common.workspace.ProjectFolder;
import ocbridge.common.workspace.git.ChangedFile;
import ocbridge.common.workspace.git.Checkout;
import ocbridge.common.workspace.git.GitPhrase;
import ocbridge.common.workspace.git.Merge;

/** Shows a conversation's work, commits it and merges it. Each call runs git, and may throw {@link Declined}. */
public record Reviewing(
        Database database,
        SessionNoteStore notes,
        TurnStore turns,
        Worktrees worktrees,
        Transports transports,
        Branching branching,
        ProjectFolders folders) {
    private static final int MAX_SUBJECT = 72;
    private static final int SHORT_ID = 7;

    /** @param canBeResolved whether it met a conflict, which {@link #resolutionPrompt} is for */
    public record Merging(List<Sentence> news, boolean canBeResolved) {}

    public Work work(Actor actor, Conversation conversation) {
        Right.FETCH.require(actor);
        requireTrusted(conversation);
        return branching
                .current(conversation)
                .map(worktrees::unmerged)
                .orElseGet(() -> worktrees.uncommitted(branching.project(conversation)));
    }

    /** What to say when there is no work. */
    public Sentence nothing(Conversation conversation) {
        return (branching.current(conversation).isPresent()
                        ? BranchPhrase.NOTHING_UNMERGED
                        : BranchPhrase.NOTHING_UNCOMMITTED)
                .with();
    }

    /** Refused for a file that could not be sent either. */
    public Checkout.Patch patch(Work work, ChangedFile file) {
        ProjectFolder folder = folders.at(work.checkout().folder().toString());
        if (!folder.mayExport(file.path()) || !folder.mayExport(file.oldPath())) {
            throw new Declined(BranchPhrase.WITHHELD, Texts.oneLine(file.path(), MAX_SUBJECT));
        }
        return work.checkout().patch(work.from(), work.to(), file);
    }

    public Sentence commit(Actor actor, Conversation conversation, String message) {
        Right.MERGE.require(actor);
        requireTrusted(conversation);
        if (message.isBlank()) {
            throw new Declined(BranchPhrase.NO_MESSAGE);
        }
        Path project = branching.project(conversation);
        return worktrees.exclusively(project, () -> {
            Checkout checkout =
                    branching.current(conversation).map(worktrees::open).orElseGet(() -> worktrees.shared(project));
            requireAtRest(conversation, checkout);
            String commit = checkout.commit(message).orElseThrow(() -> new Declined(BranchPhrase.NOTHING_UNCOMMITTED));
            Sentence committed = BranchPhrase.COMMITTED.with(
                    commit.substring(0, SHORT_ID),
                    checkout.branch().orElse("HEAD"),
                    Texts.oneLine(message, MAX_SUBJECT));
            tell(actor, conversation, List.of(committed));
            return committed;
        });
    }

    public Merging merge(Actor actor, Conversation conversation) {
        Right.MERGE.require(actor);
        Branch branch = branching.require(conversation);
        return worktrees.exclusively(branch.project(), () -> {
            Checkout worktree = worktrees.open(branch);
            requireAtRest(conversation, worktree);
            String subject = subjectOf(conversation, branch);
            Merge.Result result = new Merge(worktrees.shared(branch.project()), worktree, branch.base()).run(subject);
            if (result instanceof Merge.Merged merged) {
                List<Sentence> news = new ArrayList<>(List.of(BranchPhrase.MERGED.with(
                        branch.name(), branch.base(), merged.commit().substring(0, SHORT_ID), merged.files())));
                if (merged.committed()) {
                    news.add(BranchPhrase.COMMITTED_FIRST.with(subject));
                }
                tell(actor, conversation, news);
                return new Merging(news, false);
            } else if (result instanceof Merge.Conflicts conflicts) {
                return new Merging(
                        List.of(BranchPhrase.CONFLICTS.with(branch.base(), Texts.firstNames(conflicts.files()))), true);
            } else if (result instanceof Merge.Uncommitted uncommitted) {
                return new Merging(List.of(BranchPhrase.IN_THE_WAY.with(Texts.firstNames(uncommitted.files()))), false);
            }
            return new Merging(List.of(BranchPhrase.NOTHING_UNMERGED.with()), false);
        });
    }

    /** Commits the branch's work, without which git would not merge, and returns what to ask of the agent. Safe to repeat. */
    public Sentence resolutionPrompt(Actor actor, Conversation conversation) {
        Right.MERGE.require(actor);
        Branch branch = branching.require(conversation);
        return worktrees.exclusively(branch.project(), () -> {
            Checkout worktree = worktrees.open(branch);
            requireAtRest(conversation, worktree);
            worktree.commit(subjectOf(conversation, branch));
            // The agent puts it in a shell line, and git allows a name to hold "$(…)".
            boolean isPlain = branch.base().matches("\\w[\\w./-]*");
            return BranchPhrase.RESOLVE_PROMPT.with(
                    isPlain
                            ? branch.base()
                            : worktree.tipOf(branch.base())
                                    .orElseThrow(() -> new Declined(GitPhrase.BASE_GONE, branch.base())));
        });
    }

    /** A commit in mid-turn would take half of somebody's work. */
    private void requireAtRest(Conversation conversation, Checkout checkout) {
        turns.requireIdle(conversation.id());
        if (!turns.runningIn(checkout.folder().toString()).isEmpty()) {
            throw new Declined(Phrase.FOLDER_BUSY);
        }
    }

    private static void requireTrusted(Conversation conversation) {
        if (!conversation.kind().isTrusted()) {
            throw new BridgeException(Failure.Kind.UNSUPPORTED);
        }
    }

    private String subjectOf(Conversation conversation, Branch branch) {
        return Optional.ofNullable(conversation.session())
                .flatMap(session -> notes.find(session.id()))
                .map(SessionNote::topic)
                .filter(topic -> !topic.isBlank())
                .map(topic -> Texts.oneLine(topic, MAX_SUBJECT))
                .orElse(branch.name());
    }

    private void tell(Actor actor, Conversation conversation, List<Sentence> news) {
        database.atomically(() -> transports.informIfAdmin(actor, conversation, news));
    }
}
