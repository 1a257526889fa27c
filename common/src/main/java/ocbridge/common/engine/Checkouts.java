package ocbridge.common.engine;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import ocbridge.common.agent.SessionListing;
import ocbridge.common.branch.BranchPhrase;
import ocbridge.common.branch.BranchStore;
import ocbridge.common.branch.WorktreeMode;
import ocbridge.common.branch.Worktrees;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.conversation.ConversationStore;
import ocbridge.common.conversation.SessionFactory;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.failure.Failure;
import ocbridge.common.phrase.Declined;
import ocbridge.common.phrase.Language;
import ocbridge.common.storage.Database;
import ocbridge.common.turn.Transports;
import ocbridge.common.workspace.git.GitPhrase;

/** Sees to it that a conversation's folder is there before its prompt is sent, and gives a new thread its branch. */
public record Checkouts(
        Database database,
        ConversationStore conversations,
        BranchStore branches,
        Worktrees worktrees,
        Transports transports,
        WorktreeMode mode) {
    private static final String ON_A_BRANCH = """
            You work in a git worktree of your own, on the branch %s. Stay in it and on that branch: the user merges it into %s. \
            It began without the files that git ignores, so install dependencies here if you need them.""";

    /** Returns the conversation as it is afterwards. Runs git only if there is something to make. */
    Conversation prepare(Conversation conversation, SessionFactory sessions, Supplier<String> topic) {
        boolean wantsBranch = mode == WorktreeMode.THREADS
                && conversation.session() == null
                && conversation.worktree() == null
                && transports.of(conversation.kind()).isThread(conversation);
        Conversation placed = wantsBranch ? giveBranch(conversation, sessions, topic.get()) : conversation;
        try {
            placed.branchFolder().flatMap(branches::at).ifPresent(worktrees::open);
        } catch (Declined e) {
            throw new BridgeException(Failure.Kind.NO_WORKTREE, e.in(Language.EN));
        }
        return placed;
    }

    /** The instructions, with what the agent should know about its branch. */
    String addTo(String instructions, Conversation conversation) {
        return conversation
                .branchFolder()
                .flatMap(branches::at)
                .map(branch -> (instructions + "\n" + ON_A_BRANCH.formatted(branch.name(), branch.base())).strip())
                .orElse(instructions);
    }

    private Conversation giveBranch(Conversation conversation, SessionFactory sessions, String topic) {
        Path project = Path.of(sessions.backend()
                .agent()
                .require(SessionListing.class)
                .folder(sessions.project(conversation.choices())));
        try {
            if (!sessions.backend().isLocal()) {
                throw new Declined(GitPhrase.NOT_A_REPOSITORY, project);
            }
            Worktrees.Planned planned = worktrees.planFor(project, topic);
            return ifUnchanged(conversation, () -> {
                branches.add(planned.branch());
                conversations.moveTo(
                        conversation.id(), planned.branch().folder().toString());
                transports.inform(conversation, planned.announcement());
            });
        } catch (Declined e) {
            return ifUnchanged(conversation, () -> {
                conversations.moveTo(conversation.id(), "");
                transports.inform(conversation, List.of(BranchPhrase.STAYS_SHARED.with(e.reason())));
            });
        }
    }

    /** The turn may have been stopped, and the conversation moved, while git ran. */
    private Conversation ifUnchanged(Conversation before, Runnable change) {
        return database.transaction(db -> {
            Conversation now = conversations.get(before.id());
            if (now.session() == null && now.worktree() == null && now.choices().equals(before.choices())) {
                change.run();
            }
            return conversations.get(before.id());
        });
    }
}
