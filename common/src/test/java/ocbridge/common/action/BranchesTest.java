package ocbridge.common.action;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import ocbridge.common.CoreFixture;
import ocbridge.common.ManualScheduler;
import ocbridge.common.TestDatabase;
import ocbridge.common.actor.Actor;
import ocbridge.common.agent.BackendName;
import ocbridge.common.branch.BranchStore;
import ocbridge.common.branch.Work;
import ocbridge.common.branch.Worktrees;
import ocbridge.common.conversation.Choices;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.phrase.Declined;
import ocbridge.common.phrase.Language;
import ocbridge.common.phrase.Sentence;
import ocbridge.common.storage.Database;
import ocbridge.common.workspace.git.ChangedFile;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Branches on real git and a real database, with no agent. */
class BranchesTest {
    private static final Actor ADA = Actor.matrixUser("@ada:example.org");

    private final ManualScheduler time = new ManualScheduler();
    private Path top;
    private Path project;
    private Database database;
    private Actions actions;

    @BeforeEach
    void makeProject(@TempDir Path folder) throws IOException {
        top = folder.toRealPath();
        project = Files.createDirectory(top.resolve("projet d'été"));
        sh(
                project,
                "git init -q -b main; seq 20 > a.txt; echo b > b.txt; echo node_modules > .gitignore; git add .; git commit -qm Start");
        database = TestDatabase.open(top);
        actions = CoreFixture.unstarted(database, Map.of("OPENCODE_WORKSPACE", project.toString()), time)
                .actions();
    }

    @AfterEach
    void close() {
        database.close();
    }

    @Test
    void twoBranchesAreListedCommittedAndMergedWithoutTouchingEachOther() {
        sh(project, "mkdir node_modules; touch node_modules/x; echo draft > notes.txt");
        Conversation one = room("one");
        assertThat(english(actions.branching()
                        .move(ADA, one, actions.branching().plan(Actor.ADMIN, one, "« Fix l’été »"))))
                .contains("branch Fix-l-été, from main", "uncommitted changes (files: 1)", "ignores: node_modules/");
        one = reread(one);
        Conversation other = onBranch("other");
        sh(
                folderOf(one),
                "sed -i 1s/1/first/ a.txt; git mv b.txt c.txt; printf '\\0' > --blob; git commit -qm Part; echo é > 'new file'");
        sh(folderOf(other), "sed -i 20s/20/last/ a.txt");

        Work work = actions.reviewing().work(Actor.ADMIN, one);

        assertThat(work.files())
                .extracting(file -> file.path() + " " + Work.countsOf(file).in(Language.EN))
                .containsExactly("--blob binary, new", "a.txt +1 −1", "c.txt +0 −0, was b.txt", "new file +1 −0, new");
        assertThat(actions.reviewing().patch(work, work.files().get(1)).text())
                .contains("+first")
                .doesNotContain("last", "new file");
        assertThat(actions.reviewing().commit(ADA, one, "--amend $(touch ran)").in(Language.EN))
                .contains(sh(folderOf(one), "git rev-parse --short=7 HEAD"), "on Fix-l-été");
        assertThat(merge(one)).contains("Merged Fix-l-été into main", "Files changed: 5");
        assertThat(merge(other)).contains("Merged other", "not yet committed");
        assertThat(sh(
                        project,
                        "sed -n '1p;20p' a.txt; git status --short; git log --format=%s; git fsck --no-dangling"))
                .startsWith("first\nlast\n?? notes.txt\nMerge branch 'other'")
                .contains("--amend $(touch ran)");
        assertThat(actions.reviewing().work(Actor.ADMIN, other).files()).isEmpty();
        assertThat(merge(other)).isEqualTo("Nothing is left to merge.");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            echo theirs > a.txt; git commit -qam Theirs              | conflict with main: a.txt
            echo theirs > a.txt                                      | uncommitted work in: a.txt
            echo theirs > a.txt; git add a.txt; seq 20 > a.txt       | uncommitted work in: a.txt
            echo theirs > new.txt                                    | uncommitted work in: new.txt
            echo theirs > new.txt; echo new.txt >> .git/info/exclude | uncommitted work in: new.txt
            mkdir new.txt; touch new.txt/x; echo new.txt/ > .gitignore | uncommitted work in: new.txt
            echo theirs > new.txt; echo 'new.*' > .git/x; git config core.excludesFile .git/x | uncommitted work in: new.txt
            """)
    void aMergeThatWouldHarmSomeonesWorkChangesNothing(String theirs, String refusal) {
        Conversation room = onBranch("mine");
        sh(folderOf(room), "echo mine > new.txt; git add new.txt; echo mine > a.txt");
        sh(project, theirs);
        String state = "git for-each-ref; git status --short; grep -r . *.txt";
        String before = sh(project, state) + sh(folderOf(room), state);

        assertThat(merge(room)).contains("Nothing was merged", refusal);

        assertThat(sh(project, state) + sh(folderOf(room), state)).isEqualTo(before);
    }

    @Test
    void aMergeThatWasCutOffBeforeItsLastStepGoesOn() {
        Conversation room = onBranch("mine");
        sh(folderOf(room), "echo mine > a.txt; git commit -qam Mine");
        sh(project, "git read-tree -m -u main mine");

        assertThat(merge(room)).contains("Merged");

        assertThat(sh(project, "git status --short; git log -1 --format=%s")).isEqualTo("Mine");
    }

    @Test
    void aBaseThatIsNotCheckedOutMovesAloneAndOneInAnotherWorktreeIsLeft() {
        Conversation room = onBranch("mine");
        sh(folderOf(room), "echo mine > b.txt");
        sh(project, "git switch -qc desk; git worktree add -q ../theirs main");
        assertThatThrownBy(() -> merge(room)).hasMessageContaining("checked out in " + top.resolve("theirs"));
        sh(project, "git worktree remove ../theirs");

        merge(room);

        assertThat(sh(project, "cat b.txt; git show main:b.txt")).isEqualTo("b\nmine");
    }

    @Test
    void nothingThatTheRepositoryNamesIsRun() {
        String mark = "touch " + top.resolve("ran");
        sh(project, """
                git init -q sub; cd sub; echo 1 > f; echo '* filter=x' > .gitattributes; git add .; git commit -qm Sub
                cd ..; git add sub 2>/dev/null; echo '* diff=x merge=x' > .gitattributes; git add .gitattributes; git commit -qm Sub
                git -C sub config filter.x.clean 'MARK'; echo 2 > sub/f
                for hook in pre-commit post-commit post-checkout post-merge reference-transaction post-index-change; do
                  printf '#!/bin/sh\\nMARK\\n' > .git/hooks/$hook; chmod +x .git/hooks/$hook
                done
                for key in core.fsmonitor diff.external diff.x.textconv merge.x.driver gpg.program core.pager; do git config $key 'MARK;'; done
                git config commit.gpgSign true; git config user.name "$(printf 'Ada\\ncore.fsmonitor=MARK')"
                """.replace("MARK", mark));
        Conversation room = onBranch("mine");
        sh(folderOf(room), "sed -i 1s/1/first/ a.txt; echo 'gitdir: /nowhere' > .git");
        sh(project, "sed -i 20s/20/last/ a.txt");

        actions.reviewing().commit(ADA, room("shared"), "Last");
        Work work = actions.reviewing().work(Actor.ADMIN, room);
        actions.reviewing().patch(work, work.files().get(0));
        assertThat(merge(room)).contains("Merged");
        actions.branching().showLoss(Actor.ADMIN, room);
        assertThat(actions.branching().discard(ADA, room)).isPresent();

        assertThat(top.resolve("ran")).doesNotExist();
        assertThat(project.resolve("a.txt")).content().startsWith("first").endsWith("last\n");
    }

    @Test
    void aRepositoryWithAFilterOfItsOwnIsRefusedAndASecretIsNotShown() {
        Conversation room = room("shared");
        sh(project, "echo KEY=classified > .env");
        Work work = actions.reviewing().work(Actor.ADMIN, room);
        assertThatThrownBy(() -> actions.reviewing().patch(work, work.files().get(0)))
                .hasMessageContaining(".env may hold secrets");

        sh(project, "git config filter.crypt.clean cat");

        assertThatThrownBy(() -> actions.reviewing().commit(ADA, room, "In clear"))
                .hasMessageContaining("filter.crypt.clean");
    }

    @Test
    void aDiscardDropsOnlyWhatItSaidWouldBeLost() {
        Conversation room = onBranch("mine");
        Path folder = folderOf(room);
        sh(
                folder,
                "echo 1 > one; git add one; git commit -qm One; mkdir node_modules; touch node_modules/x; git init -q nested; touch nested/x");
        assertThat(actions.branching().discard(ADA, room)).as("unconfirmed").isEmpty();
        assertThat(english(actions.branching().showLoss(Actor.ADMIN, room).sentences()))
                .contains("1 (+1 −0): one", "commits that would be lost: 1", "node_modules/, nested/");
        sh(folder, "echo 2 > two");
        assertThat(actions.branching().discard(ADA, room)).as("outdated").isEmpty();
        actions.branching().showLoss(Actor.ADMIN, room);

        assertThat(actions.branching().discard(ADA, room)).isPresent();

        assertThat(folder).doesNotExist();
        assertThat(sh(project, "git branch; git worktree list | wc -l; git status --short"))
                .isEqualTo("* main\n1");
        assertThat(reread(room).worktree()).isNull();
    }

    @Test
    void tidyingKeepsAllThatIsUnmergedAndFinishesWhatAKillLeft() {
        Map<String, String> work = Map.of(
                "empty",
                "true",
                "new",
                "touch x",
                "committed",
                "git commit -q --allow-empty -m X",
                "ignored",
                "touch node_modules",
                "submodule",
                "touch lib/x");
        sh(
                project,
                "mkdir lib; git update-index --add --cacheinfo 160000,$(git rev-parse HEAD),lib; git commit -qm Lib");
        Map<String, Conversation> rooms = new TreeMap<>();
        work.forEach((name, script) -> {
            rooms.put(name, onBranch(name));
            sh(folderOf(rooms.get(name)), script);
        });
        Conversation dropped = onBranch("dropped");
        BranchStore store = new BranchStore(database, time);
        store.markDiscarded(
                actions.branching().require(dropped),
                actions.branching().showLoss(Actor.ADMIN, dropped).fingerprint());
        InstantSource nextWeek = InstantSource.offset(time, Duration.ofDays(8));

        new Worktrees(new BranchStore(database, nextWeek), CoreFixture.UNCONFINED).tidy();

        assertThat(rooms.keySet())
                .filteredOn(name -> Files.exists(folderOf(rooms.get(name))))
                .containsExactly("committed", "ignored", "new", "submodule");
        assertThat(folderOf(dropped)).doesNotExist();
        Path pruned = folderOf(rooms.get("empty"));
        sh(project, "git worktree add -q --no-checkout .ocbridge/worktrees/.new/" + pruned.getFileName() + " empty");
        assertThat(actions.reviewing().work(Actor.ADMIN, rooms.get("empty")).files())
                .as("after a half-made worktree")
                .isEmpty();
        assertThat(sh(pruned, "cat b.txt; git status --short --branch")).isEqualTo("b\n## empty");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--force",
                "../up",
                "a..b",
                "x.lock",
                "HEAD",
                "$(id)",
                "a;b",
                "@{-1}",
                "refs/heads/main",
                "a//b",
                "taken",
                "taken/below"
            })
    void aNameThatIsNotANewBranchsIsRefused(String name) {
        sh(project, "git branch taken");

        assertThatThrownBy(() -> actions.branching().plan(Actor.ADMIN, room("room"), name))
                .isInstanceOf(Declined.class);
    }

    @Test
    void aBranchThatWasLeftIsKeptAndHasOneConversationAtATime() {
        Conversation first = onBranch("mine");
        sh(folderOf(first), "touch x");
        assertThatThrownBy(() -> move(room("second"), "mine")).hasMessageContaining("Another conversation");

        assertThat(move(first, "Main").branchFolder()).isEmpty();

        assertThat(actions.reviewing()
                        .work(Actor.ADMIN, move(room("second"), "MINE"))
                        .files())
                .extracting(ChangedFile::path)
                .containsExactly("x");
    }

    @Test
    void aRepositoryWithNoCommitShowsItsFilesAndTakesAFirstCommit() {
        sh(project, "rm -rf .git; git init -q -b main");
        Conversation room = room("room");
        assertThatThrownBy(() -> move(room, "mine")).hasMessageContaining("no commit");
        assertThat(actions.reviewing().work(Actor.ADMIN, room).files()).hasSize(3);

        actions.reviewing().commit(ADA, room, "Premier");

        assertThat(sh(project, "git status --short; git log --format='%s by %an'"))
                .isEqualTo("Premier by ocbridge");
    }

    private Conversation room(String name) {
        return actions.conversations()
                .create(Conversation.Kind.ROOM, "!" + name, name, Choices.NONE.on(BackendName.OPENCODE));
    }

    private Conversation onBranch(String name) {
        return move(room(name), name);
    }

    private Conversation move(Conversation room, String name) {
        actions.branching().move(ADA, room, actions.branching().plan(Actor.ADMIN, room, name));
        return reread(room);
    }

    private Conversation reread(Conversation room) {
        return actions.conversations().get(room.id());
    }

    private String merge(Conversation room) {
        return english(actions.reviewing().merge(ADA, room).news());
    }

    private static Path folderOf(Conversation room) {
        return Path.of(room.worktree());
    }

    private static String english(List<Sentence> lines) {
        return lines.stream().map(line -> line.in(Language.EN)).collect(Collectors.joining("\n"));
    }

    private static String sh(Path folder, String script) {
        ProcessBuilder shell = new ProcessBuilder("sh", "-ec", script)
                .directory(folder.toFile())
                .redirectErrorStream(true);
        shell.environment().keySet().retainAll(Set.of("PATH"));
        shell.environment()
                .putAll(Map.of("GIT_AUTHOR_NAME", "Test", "GIT_COMMITTER_NAME", "Test", "EMAIL", "test@localhost"));
        try {
            Process process = shell.start();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
            assertThat(process.onExit().join().exitValue()).as(output).isZero();
            return output;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
