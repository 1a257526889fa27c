package ocbridge.common.workspace.git;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import ocbridge.common.phrase.Declined;
import ocbridge.common.workspace.Confinement;

/** A working folder of a repository: the project's own, or one of the daemon's worktrees in it. Each call may throw {@link Declined}. */
public final class Checkout {
    private static final String WORKTREES = ".ocbridge/worktrees";
    private static final String HEADS = "refs/heads/";

    /** @param isCut whether it was longer than this */
    public record Patch(String text, boolean isCut) {}

    final Git git;

    private Checkout(Git git) {
        this.git = git;
    }

    public static Checkout of(Path project, Confinement confinement) {
        if (!Files.exists(project.resolve(".git"))) {
            throw new Declined(GitPhrase.NOT_A_REPOSITORY, project);
        }
        return new Checkout(new Git(confinement, project, ""));
    }

    /** Inside the project, where the sandbox lets the agent write, and where Node finds the project's {@code node_modules}. */
    public static Path worktreeFolder(Path project, String name) {
        return project.resolve(WORKTREES).resolve(name);
    }

    /** It need not exist yet. */
    public Checkout worktree(String name) {
        return new Checkout(new Git(git.confinement(), git.project(), name));
    }

    public Path folder() {
        return git.worktree().isEmpty() ? git.project() : worktreeFolder(git.project(), git.worktree());
    }

    /** Makes this worktree, whole or not at all. */
    public void create(String branch) {
        git.line("create", branch);
    }

    /** Deletes this worktree with all that is in it. Safe to repeat. */
    public void remove() {
        git.line("remove");
    }

    /** Empty if no branch is checked out. */
    public Optional<String> branch() {
        return git.find("symbolic-ref", "--quiet", "HEAD").map(ref -> ref.substring(HEADS.length()));
    }

    /** Empty before the first commit. */
    public Optional<String> head() {
        return git.find("rev-parse", "--quiet", "--verify", "HEAD");
    }

    public Optional<String> tipOf(String branch) {
        return git.find("rev-parse", "--quiet", "--verify", HEADS + branch);
    }

    /** A branch of that name, or one that keeps it from being made, as "fix" does "fix/login". */
    public Optional<String> branchInTheWayOf(String name) {
        return git.line("for-each-ref", "--format=%(refname:strip=2)", HEADS + name.split("/")[0])
                .lines()
                .filter(other -> (other + "/").startsWith(name + "/") || name.startsWith(other + "/"))
                .findFirst();
    }

    /** @param expected its present commit; empty if it must not exist yet */
    public void moveBranch(String branch, String commit, String expected) {
        git.line("update-ref", "-m", "ocbridge", HEADS + branch, commit, expected);
    }

    public void deleteBranch(String branch) {
        git.line("update-ref", "-d", HEADS + branch);
    }

    /** The folder in which that branch is checked out. */
    public Optional<Path> holderOf(String branch) {
        List<String> fields = git.fields("worktrees");
        return fields.subList(0, fields.indexOf("branch " + HEADS + branch) + 1).stream()
                .filter(field -> field.startsWith("worktree "))
                .reduce((earlier, later) -> later)
                .map(field -> Path.of(field.substring("worktree ".length())));
    }

    /** The tree of the files as they are now, new ones included. It changes neither the index nor a branch. */
    public String snapshot() {
        return git.line("snapshot");
    }

    /** What the work here is compared with: the last commit, or an empty tree before the first. */
    public String headOrEmptyTree() {
        return head().orElseGet(() -> git.line("mktree"));
    }

    /** The latest commit that this checkout shares with that one. */
    public String commonAncestor(String commit) {
        return git.line("merge-base", "HEAD", commit);
    }

    /** How many commits that one lacks, of those here and on that branch. */
    public int commitsMissingFrom(String commit, String branch) {
        return Integer.parseInt(
                git.line("rev-list", "--count", "--ignore-missing", "HEAD", HEADS + branch, "--not", commit, "--"));
    }

    public List<ChangedFile> compare(String from, String to) {
        return ChangedFile.parse(git.fields("diff-tree", "-r", "-z", "-M", "--raw", "--numstat", from, to));
    }

    public Patch patch(String from, String to, ChangedFile file) {
        Git.Result diff = git.run("", "diff-tree", "-r", "-p", "-M", from, to, "--", file.oldPath(), file.path())
                .orElseThrow();
        return new Patch(diff.output(), diff.isCut());
    }

    /** What no snapshot holds: ignored files and folders, repositories inside this one, and what is in its submodules. */
    public List<String> unversioned() {
        Stream<String> ignored =
                git.fields("ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory").stream();
        Stream<String> nested = git.fields("ls-files", "-z", "--others", "--exclude-standard").stream()
                .filter(path -> path.endsWith("/"));
        Stream<String> submodules = git.line("submodules").lines().map(path -> path + "/");
        return Stream.of(ignored, nested, submodules)
                .flatMap(paths -> paths)
                .filter(path -> !path.matches("(?s)\\.(ocbridge|opencode)/.*"))
                .toList();
    }

    /** Commits all the files as they are. Returns the commit, or nothing if none has changed. */
    public Optional<String> commit(String message) {
        requireNothingUnfinished();
        Optional<String> old = head();
        Optional<String> commit = draftCommit(old, message);
        commit.ifPresent(made -> record(made, old.orElse("")));
        return commit;
    }

    /** Like {@link #commit}, but no branch leads to it yet. */
    Optional<String> draftCommit(Optional<String> parent, String message) {
        String tree = snapshot();
        String before =
                parent.map(commit -> git.line("rev-parse", commit + "^{tree}")).orElseGet(() -> git.line("mktree"));
        return tree.equals(before)
                ? Optional.empty()
                : Optional.of(commitTree(tree, parent.stream().toList(), message));
    }

    String commitTree(String tree, List<String> parents, String message) {
        String[] words = Stream.concat(
                        Stream.of("commit-tree", tree), parents.stream().flatMap(parent -> Stream.of("-p", parent)))
                .toArray(String[]::new);
        return git.run(message.replace("\0", "").strip() + "\n", words)
                .orElseThrow()
                .output()
                .strip();
    }

    void record(String commit, String old) {
        git.line("record", commit, old);
    }

    void requireNothingUnfinished() {
        if (!git.line("unfinished").isEmpty()) {
            throw new Declined(GitPhrase.UNFINISHED, folder());
        }
    }
}
