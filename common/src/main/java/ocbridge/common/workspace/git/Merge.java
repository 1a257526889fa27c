package ocbridge.common.workspace.git;

import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import ocbridge.common.phrase.Declined;

/** Brings a worktree's work into a branch. All is worked out aside first, so a merge that cannot be made changes nothing. */
public record Merge(Checkout project, Checkout worktree, String base) {
    public sealed interface Result {}

    /** @param committed whether uncommitted work was committed on the way */
    public record Merged(String commit, int files, boolean committed) implements Result {}

    public record NothingToMerge() implements Result {}

    public record Conflicts(Set<String> files) implements Result {}

    /** The project's own checkout has uncommitted work in files that the merge would change. */
    public record Uncommitted(Set<String> files) implements Result {}

    private static final int USAGE_ERROR = 129;

    /** @param message for the commit of what is not yet committed */
    public Result run(String message) {
        worktree.requireNothingUnfinished();
        String old = project.tipOf(base).orElseThrow(() -> new Declined(GitPhrase.BASE_GONE, base));
        String head = worktree.headOrEmptyTree();
        Optional<String> draft = worktree.draftCommit(Optional.of(head), message);
        String tip = draft.orElse(head);
        if (isAncestor(tip, old)) {
            return new NothingToMerge();
        }
        String merged = tip;
        if (!isAncestor(old, tip)) {
            Git.Result trial =
                    project.git.run("", "merge-tree", "--write-tree", "--name-only", "--no-messages", "-z", old, tip);
            if (trial.status() == USAGE_ERROR) {
                throw new Declined(GitPhrase.TOO_OLD);
            } else if (trial.status() == 1 && !trial.output().isEmpty()) {
                return new Conflicts(
                        new TreeSet<>(trial.fields().subList(1, trial.fields().size())));
            }
            merged = project.commitTree(
                    trial.orElseThrow().fields().get(0),
                    List.of(old, tip),
                    "Merge branch '%s'".formatted(worktree.branch().orElse(tip)));
        }
        boolean isCheckedOut = isCheckedOutInProject();
        Set<String> touched = changed(old, merged);
        Set<String> inTheWay = isCheckedOut ? uncommittedAmong(touched, old, merged) : Set.of();
        if (!inTheWay.isEmpty()) {
            return new Uncommitted(inTheWay);
        }
        // The worktree first. Killed after this, the work is committed and the merge can be asked for again.
        draft.ifPresent(commit -> worktree.record(commit, head));
        if (isCheckedOut) {
            project.git.line("advance", merged, old);
        } else {
            project.moveBranch(base, merged, old);
        }
        return new Merged(merged, touched.size(), draft.isPresent());
    }

    private boolean isAncestor(String older, String newer) {
        return project.git.find("merge-base", "--is-ancestor", older, newer).isPresent();
    }

    private boolean isCheckedOutInProject() {
        // During a rebase no branch is checked out, and its end would undo the merge.
        project.requireNothingUnfinished();
        if (project.branch().equals(Optional.of(base))) {
            return true;
        }
        project.holderOf(base).ifPresent(folder -> {
            throw new Declined(GitPhrase.BASE_ELSEWHERE, base, folder);
        });
        return false;
    }

    /** A file that is already as the merge wants it is in nobody's way. That is how a merge that was cut off goes on. */
    private Set<String> uncommittedAmong(Set<String> touched, String old, String merged) {
        String present = project.snapshot();
        Set<String> uncommitted = changed(old, present);
        uncommitted.addAll(project.git.fields("diff-index", "--cached", "--name-only", "-z", old, "--"));
        // Git would overwrite an ignored file without a word.
        List<String> added = project.git.fields("diff-tree", "-r", "-z", "--name-only", "--diff-filter=A", old, merged);
        List<String> unversioned = project.unversioned();
        added.stream()
                .filter(path -> unversioned.stream().anyMatch(other -> collide(path, other)))
                .forEach(uncommitted::add);
        uncommitted.retainAll(touched);
        uncommitted.retainAll(changed(merged, present));
        return uncommitted;
    }

    /** A new file may stand beside others in an ignored folder, but not take the place of a file or a folder. */
    private boolean collide(String added, String unversioned) {
        if (unversioned.endsWith("/") && added.startsWith(unversioned)) {
            return Files.exists(project.folder().resolve(added), LinkOption.NOFOLLOW_LINKS);
        }
        return (unversioned + "/").startsWith(added + "/") || added.startsWith(unversioned + "/");
    }

    private Set<String> changed(String from, String to) {
        return new TreeSet<>(project.git.fields("diff-tree", "-r", "-z", "--name-only", from, to));
    }
}
