package ocbridge.common.action;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import ocbridge.common.actor.Actor;
import ocbridge.common.branch.Branch;
import ocbridge.common.branch.BranchNames;
import ocbridge.common.branch.BranchPhrase;
import ocbridge.common.branch.BranchStore;
import ocbridge.common.branch.Loss;
import ocbridge.common.branch.WorktreeMode;
import ocbridge.common.branch.Worktrees;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.conversation.ConversationId;
import ocbridge.common.conversation.ConversationStore;
import ocbridge.common.phrase.Declined;
import ocbridge.common.phrase.Sentence;
import ocbridge.common.storage.Database;
import ocbridge.common.turn.Transports;
import ocbridge.common.turn.TurnStore;
import ocbridge.common.workspace.git.GitPhrase;

/** Moves a conversation to a branch of its own, and drops that. What runs git may throw {@link Declined}. */
public record Branching(
        Database database,
        ConversationStore conversations,
        BranchStore branches,
        Worktrees worktrees,
        TurnStore turns,
        Transports transports,
        ProjectFolders folders,
        WorktreeMode mode) {
    /** A move that has passed its checks. */
    public sealed interface Move {
        /** The worktree; empty for the shared checkout. */
        String folder();

        record ToNew(Worktrees.Planned planned) implements Move {
            @Override
            public String folder() {
                return planned.branch().folder().toString();
            }
        }

        record ToKept(Branch branch) implements Move {
            @Override
            public String folder() {
                return branch.folder().toString();
            }
        }

        record ToShared(String branch) implements Move {
            @Override
            public String folder() {
                return "";
            }
        }
    }

    /** Reads the database alone. */
    public Optional<Branch> current(Conversation conversation) {
        return conversation.branchFolder().flatMap(branches::at);
    }

    public Branch require(Conversation conversation) {
        return current(conversation).orElseThrow(() -> new Declined(BranchPhrase.NO_BRANCH));
    }

    /** The top of the repository that the conversation works in or has branched from. May call the agent. */
    public Path project(Conversation conversation) {
        return current(conversation).map(Branch::project).orElseGet(() -> {
            ProjectFolders.Location location = folders.locate(conversation);
            if (!location.isLocal()) {
                throw new Declined(GitPhrase.NOT_A_REPOSITORY, location.directory());
            }
            return real(Path.of(location.directory()));
        });
    }

    /** Runs git. */
    public Sentence where(Conversation conversation) {
        return current(conversation)
                .map(branch -> BranchPhrase.ON_BRANCH.with(branch.name(), branch.base()))
                .orElseGet(() -> BranchPhrase.ON_SHARED.with(
                        worktrees.shared(project(conversation)).branch().orElse("HEAD")));
    }

    /** The project's branches that no conversation works on. */
    public List<Branch> free(Conversation conversation) {
        return branches.of(project(conversation)).stream()
                .filter(branch -> holders(branch).findAny().isEmpty())
                .toList();
    }

    /** Runs git, and changes nothing. The name of the shared checkout's branch leads back there. */
    public Move plan(Actor actor, Conversation conversation, String typed) {
        Right.MERGE.require(actor);
        if (!conversation.kind().isChat()) {
            throw new Declined(BranchPhrase.NOT_HERE);
        }
        turns.requireIdle(conversation.id());
        String name = BranchNames.typed(typed);
        Path project = project(conversation);
        if (worktrees.shared(project).branch().filter(name::equalsIgnoreCase).isPresent()) {
            return new Move.ToShared(name);
        }
        // A phone's keyboard adds capitals, and some file systems ignore them.
        return branches.of(project).stream()
                .filter(branch -> branch.name().equalsIgnoreCase(name))
                .<Move>map(Move.ToKept::new)
                .findFirst()
                .orElseGet(() -> new Move.ToNew(worktrees.plan(project, name)));
    }

    /** Joins the caller's transaction. The worktree is made once that is stored, or else before the next prompt. */
    public List<Sentence> move(Actor actor, Conversation conversation, Move move) {
        return database.transaction(db -> {
            turns.requireIdle(conversation.id());
            List<Sentence> news = store(conversations.get(conversation.id()), move);
            transports.informIfAdmin(actor, conversation, news);
            current(conversations.get(conversation.id()))
                    .ifPresent(branch -> db.afterCommit(() -> worktrees.tryToOpen(branch)));
            return news;
        });
    }

    private List<Sentence> store(Conversation conversation, Move move) {
        Optional<Branch> current = current(conversation);
        if (move instanceof Move.ToNew made) {
            put(conversation.id(), move);
            return made.planned().announcement();
        }
        if (move instanceof Move.ToKept kept) {
            Branch branch = kept.branch();
            if (current.equals(Optional.of(branch))) {
                return List.of(BranchPhrase.ON_BRANCH.with(branch.name(), branch.base()));
            } else if (holders(branch).findAny().isPresent()
                    || branches.at(branch.folder().toString()).isEmpty()) {
                throw new Declined(BranchPhrase.HELD, branch.name());
            }
            put(conversation.id(), move);
            return List.of(BranchPhrase.ENTERED.with(branch.name(), branch.base()));
        }
        if (current.isPresent() || conversation.session() == null) {
            put(conversation.id(), move);
        }
        return List.of(current.map(left -> BranchPhrase.LEFT.with(left.name()))
                .orElse(BranchPhrase.ON_SHARED.with(((Move.ToShared) move).branch())));
    }

    /** The branch that an away run gets, if the settings give it one. Runs git, and changes nothing. */
    public Optional<Move> planForRun(Path project, String ticket) {
        return mode == WorktreeMode.THREADS
                ? Optional.of(new Move.ToNew(worktrees.planFor(real(project), ticket)))
                : Optional.empty();
    }

    /** With no check that it is free, as an away run shares its starter's branch. Joins the caller's transaction. */
    public void put(ConversationId id, Move move) {
        if (move instanceof Move.ToNew made) {
            branches.add(made.planned().branch());
        }
        conversations.moveTo(id, move.folder());
    }

    /** The project's branches, the most recently used first. */
    public List<Branch> of(Path project) {
        return branches.of(real(project));
    }

    /** Runs git, and notes what it found, so that {@link #discard} drops no more than was shown. */
    public Loss showLoss(Actor actor, Conversation conversation) {
        Right.MERGE.require(actor);
        Branch branch = require(conversation);
        Loss loss = worktrees.lossOf(branch);
        branches.noteShownLoss(branch, loss.fingerprint());
        return loss;
    }

    /** Runs git. Empty if it would lose anything other than what was last shown. */
    public Optional<Sentence> discard(Actor actor, Conversation conversation) {
        Right.MERGE.require(actor);
        Branch branch = require(conversation);
        return worktrees.exclusively(branch.project(), () -> {
            String loss = worktrees.lossOf(branch).fingerprint();
            Sentence discarded = BranchPhrase.DISCARDED.with(branch.name());
            boolean isConfirmed = database.transaction(db -> {
                List<Conversation> users =
                        conversations.workingIn(branch.folder().toString());
                users.forEach(user -> turns.requireIdle(user.id()));
                if (!branches.markDiscarded(branch, loss)) {
                    return false;
                }
                for (Conversation user : users) {
                    conversations.leaveWorktree(user.id());
                    transports.informIfAdmin(actor, user, List.of(discarded));
                }
                return true;
            });
            if (!isConfirmed) {
                return Optional.empty();
            }
            database.flush();
            worktrees.finishDiscard(branch);
            return Optional.of(discarded);
        });
    }

    private Stream<Conversation> holders(Branch branch) {
        return conversations.workingIn(branch.folder().toString()).stream()
                .filter(holder -> !SessionSearch.isEndedRun(holder, turns));
    }

    /** As the agent names it, so that its sessions are found by their folder. */
    private static Path real(Path project) {
        try {
            return project.toRealPath();
        } catch (IOException e) {
            throw new Declined(GitPhrase.NOT_A_REPOSITORY, project);
        }
    }
}
