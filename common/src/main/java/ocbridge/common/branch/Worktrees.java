package ocbridge.common.branch;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import java.util.stream.Stream;
import ocbridge.common.concurrent.Scheduler;
import ocbridge.common.phrase.Declined;
import ocbridge.common.phrase.Sentence;
import ocbridge.common.text.Texts;
import ocbridge.common.workspace.Confinement;
import ocbridge.common.workspace.git.Checkout;
import ocbridge.common.workspace.git.GitPhrase;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes, reads and removes the worktrees of stored branches. Each call runs git, and may throw {@link Declined}. */
public final class Worktrees {
    private static final Logger LOG = LoggerFactory.getLogger(Worktrees.class);
    private static final Duration KEPT_UNUSED = Duration.ofDays(7);
    private static final Duration TIDY_PERIOD = Duration.ofHours(6);

    private final Map<Path, ReentrantLock> locks = new ConcurrentHashMap<>();
    private final BranchStore store;
    private final Confinement confinement;

    /**
     * A branch that is not stored yet.
     *
     * @param lacks what the shared checkout has and its worktree will not, in sentences
     */
    public record Planned(Branch branch, List<Sentence> lacks) {
        public List<Sentence> announcement() {
            return Stream.concat(Stream.of(BranchPhrase.ENTERED.with(branch.name(), branch.base())), lacks.stream())
                    .toList();
        }
    }

    public Worktrees(BranchStore store, Confinement confinement) {
        this.store = store;
        this.confinement = confinement;
    }

    public Checkout shared(Path project) {
        return Checkout.of(project, confinement);
    }

    public Planned planFor(Path project, String topic) {
        return plan(project, BranchNames.fromTopic(topic));
    }

    public Planned plan(Path project, String name) {
        Checkout shared = shared(project);
        String head = shared.head().orElseThrow(() -> new Declined(BranchPhrase.NO_COMMIT));
        String base = shared.branch().orElseThrow(() -> new Declined(BranchPhrase.DETACHED));
        shared.branchInTheWayOf(name).ifPresent(other -> {
            throw new Declined(BranchPhrase.EXISTS, other);
        });
        List<Sentence> lacks = new ArrayList<>();
        int uncommitted = Work.since(shared, head).files().size();
        if (uncommitted > 0) {
            lacks.add(BranchPhrase.LACKS_UNCOMMITTED.with(uncommitted));
        }
        List<String> ignored = shared.unversioned();
        if (!ignored.isEmpty()) {
            lacks.add(BranchPhrase.LACKS_IGNORED.with(Texts.firstNames(ignored)));
        }
        // The folder's name is new each time, since the agent lists sessions by folder.
        return new Planned(
                new Branch(
                        project,
                        name,
                        base,
                        Checkout.worktreeFolder(project, BranchNames.unique(name.replaceFirst("^ocbridge/", "")))),
                lacks);
    }

    /** Makes the branch and its worktree if they are missing. */
    public Checkout open(Branch branch) {
        store.touch(branch);
        Checkout worktree = worktreeOf(branch);
        if (Files.isDirectory(branch.folder())) {
            return worktree;
        }
        return exclusively(branch.project(), () -> {
            Checkout shared = shared(branch.project());
            if (shared.tipOf(branch.name()).isEmpty()) {
                shared.moveBranch(branch.name(), baseTip(branch), "");
            }
            if (!Files.isDirectory(branch.folder())) {
                worktree.create(branch.name());
            }
            return worktree;
        });
    }

    /** If that fails, the next prompt tries again, and says why. */
    public void tryToOpen(Branch branch) {
        attempt(branch, () -> open(branch));
    }

    public Work uncommitted(Path project) {
        Checkout shared = shared(project);
        return Work.since(shared, shared.headOrEmptyTree());
    }

    public Work unmerged(Branch branch) {
        return unmerged(branch, open(branch));
    }

    private Work unmerged(Branch branch, Checkout worktree) {
        return Work.since(worktree, worktree.commonAncestor(baseTip(branch)));
    }

    public Loss lossOf(Branch branch) {
        return lossOf(branch, open(branch));
    }

    private Loss lossOf(Branch branch, Checkout worktree) {
        return new Loss(
                unmerged(branch, worktree),
                worktree.commitsMissingFrom(baseTip(branch), branch.name()),
                worktree.unversioned());
    }

    /** The daemon changes a repository from one thread at a time. */
    public <T> T exclusively(Path project, Supplier<T> work) {
        ReentrantLock lock = locks.computeIfAbsent(project, unused -> new ReentrantLock());
        lock.lock();
        try {
            return work.get();
        } finally {
            lock.unlock();
        }
    }

    /** For a branch that is stored as discarded. Safe to repeat. */
    public void finishDiscard(Branch branch) {
        exclusively(branch.project(), () -> {
            worktreeOf(branch).remove();
            Checkout shared = shared(branch.project());
            if (shared.holderOf(branch.name()).isEmpty()) {
                shared.deleteBranch(branch.name());
            }
            store.delete(branch);
            return branch;
        });
    }

    public void keepTidy(Scheduler scheduler) {
        scheduler.execute(this::tidy);
        scheduler.every(TIDY_PERIOD, this::tidy);
    }

    /** Finishes discards, and frees the disk of unused worktrees that hold nothing. Those come back with their next prompt. */
    public void tidy() {
        store.discarded().forEach(branch -> attempt(branch, () -> finishDiscard(branch)));
        store.unusedFor(KEPT_UNUSED).stream()
                .filter(branch -> Files.isDirectory(branch.folder()))
                .forEach(branch -> attempt(branch, () -> pruneIfEmpty(branch)));
    }

    private void pruneIfEmpty(Branch branch) {
        exclusively(branch.project(), () -> {
            if (lossOf(branch, worktreeOf(branch)).isNothing()
                    && store.unusedFor(KEPT_UNUSED).contains(branch)) {
                worktreeOf(branch).remove();
            }
            return branch;
        });
    }

    private static void attempt(Branch branch, Runnable work) {
        try {
            work.run();
        } catch (Declined e) {
            LOG.warn("Git failed on {}: {}", branch.folder(), e.getMessage());
        }
    }

    private Checkout worktreeOf(Branch branch) {
        return shared(branch.project()).worktree(branch.worktreeName());
    }

    /** Once its base is deleted, a branch is compared with the shared checkout. */
    private String baseTip(Branch branch) {
        Checkout shared = shared(branch.project());
        return shared.tipOf(branch.base())
                .or(shared::head)
                .orElseThrow(() -> new Declined(GitPhrase.BASE_GONE, branch.base()));
    }
}
