package ocbridge.common.away.policy;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import ocbridge.common.agent.Ask;
import ocbridge.common.agent.Rule;
import ocbridge.common.agent.opencode.wire.Asks;
import ocbridge.common.phrase.Language;
import ocbridge.common.phrase.Phrase;
import ocbridge.common.text.Json;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AwayPolicyTest {
    private static final AwayPolicy NARROW = new AwayPolicy(
            List.of("git status *", "git diff *", "git show *", "mvn *", "tail *"),
            List.of("explore"),
            List.of(".env", "keys/"));
    private static final AwayPolicy WIDE = new AwayPolicy(List.of("*"), List.of(), List.of());

    @TempDir
    Path folder;

    @BeforeEach
    void furnish() throws IOException {
        Files.createSymbolicLink(folder.resolve("out"), folder.getParent());
        Files.createSymbolicLink(folder.resolve("dangling"), folder.resolveSibling("nowhere"));
        Files.createSymbolicLink(folder.resolve("hooks"), Files.createDirectories(folder.resolve(".git/hooks")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '!', quoteCharacter = '§', textBlock = """
            git status                          !
            command git status                  !
            git diff HEAD~2..HEAD -- src        !
            mvn -q test '-Dtest=Foo*' 2>&1      !
            git diff -- config                  !
            mvn test '-Dtest=a$b'               !
            mvn install:install-file            ! Maven
            mvn exec:exec                       ! Maven
            git diff --no-index a .             ! write files
            git diff "'$HOME'"                  ! plain
            git statusx                         ! allowlist
            'git status' x                      ! allowlist
            A=1 git status                      ! allowlist
            git status > x                      ! plain
            git diff $HOME                      ! plain
            git diff --outpu*                   ! plain
            git diff ~/x                        ! plain
            git diff --output=x                 ! write files
            git diff --out""put x               ! write files
            git diff /etc/passwd x              ! outside
            mvn -l../log test                   ! outside
            mvn -l/tmp/log test                 ! outside
            mvn -l out/log test                 ! outside
            mvn -l hooks/pre-commit test        ! .git
            mvn deploy                          ! packages
            git show HEAD:.env                  ! protects
            tail sub/keys/a                     ! protects
            """)
    void aCommandIsAllowedOnlyWhenItIsSurelyListed(String line, String reason) {
        assertVerdict(NARROW.refusal(shell(line), folder), reason);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '!', textBlock = """
            sudo ls              ! Root
            /usr/bin/apt-get x   ! packages
            npm --silent install ! packages
            python3 -m pip list  ! packages
            git -C sub push      ! git
            git branch -d old    ! git
            command rm x         ! Deleting
            r""m x               ! Deleting
            find . -delete       ! Deleting
            kill 1               ! Stopping
            bash -lc ls          ! runs another
            env rm x             ! runs another
            cp a opencode.json   ! configuration
            git commit -m done   !
            """)
    void noPolicyAllowsWhatIsAlwaysRefused(String line, String reason) {
        assertVerdict(WIDE.refusal(shell(line), folder), reason);
    }

    @ParameterizedTest
    @CsvSource({
        "edit,src/new/A.java,",
        "edit,.opencode/work/handoff.md,",
        "read,.git/HEAD,",
        "read,opencode.json,",
        "subagent,explore,",
        "edit,../x,outside",
        "edit,out/x,outside",
        "read,out/x,outside",
        "edit,dangling,outside",
        "edit,.GIT/config,.git",
        "edit,hooks/x,.git",
        "edit,.opencode/work/../plugin/a.js,configuration",
        "edit,sub/opencode.jsonc,configuration",
        "read,sub/.env,protects",
        "edit,keys/a,protects",
        "delete,a.txt,Deleting",
        "subagent,general,allowlist",
        "external_directory,/etc/*,outside",
        "webfetch,x,allowlist"
    })
    void otherToolsStayInsideTheWorkspace(String action, String resource, String reason) {
        assertVerdict(
                NARROW.refusal(
                        new Ask.Permission(
                                action, resource, List.of(resource), List.of(), new Ask.Input("", "", false)),
                        folder),
                reason);
    }

    @Test
    void whatOpenCodeLeavesOutOfALineCountsToo() {
        assertVerdict(NARROW.refusal(shell(call("git status; cd . > ../x"), "git status"), folder), "plain");
        assertVerdict(
                NARROW.refusal(shell(call("git status").put("background", true), "git status"), folder), "background");
    }

    @Test
    void theFolderThatIsCheckedIsTheCallsOwn() throws IOException {
        Files.createDirectory(folder.resolve("src"));

        assertVerdict(NARROW.refusal(shell(call("mvn test").put("workdir", "src"), "mvn test"), folder), null);
        assertVerdict(NARROW.refusal(shell(call("mvn test").put("workdir", "out"), "mvn test"), folder), "outside");
        assertVerdict(NARROW.refusal(shell(call("# in src\nmvn -l out/log"), "mvn -l out/log"), folder), "plain");
        assertVerdict(
                NARROW.refusal(shell(call("mvn test").put("workdir", "src\n/../out"), "mvn test"), folder), "outside");
    }

    @Test
    void aRequestWhoseArgumentsAreUnknownIsRefused() {
        Ask storedByFirstRelease = Json.read("""
                {"action": "shell", "subject": "git status", "resources": ["git status"], "patterns": []}""", Ask.Permission.class);

        assertVerdict(NARROW.refusal(storedByFirstRelease, folder), "not known");
        assertVerdict(NARROW.refusal(shell(Json.MAPPER.missingNode(), "git status"), folder), "not known");
    }

    @ParameterizedTest
    @CsvSource({"edit, src/a.py,", "read, src/a.py,", "edit, .env, protects", "edit, out/a.py, outside"})
    void aFileRequestWhoseArgumentsAreUnknownIsJudgedByItsResources(String action, String file, String reason) {
        assertVerdict(NARROW.refusal(withoutInput(action, file), folder), reason);
    }

    @Test
    void aSubagentWhoseArgumentsAreUnknownIsRefused() {
        assertVerdict(NARROW.refusal(withoutInput(Rule.SUBAGENT, "explore"), folder), "not known");
    }

    private static Ask withoutInput(String action, String resource) {
        return Asks.permission(action, Json.MAPPER.missingNode(), List.of(resource), List.of(), "");
    }

    private static ObjectNode call(String command) {
        return Json.object().put("command", command);
    }

    private static Ask shell(String line) {
        return shell(call(line), line);
    }

    /** Read from OpenCode, stored and read back, as a request is. */
    private static Ask shell(JsonNode input, String resource) {
        return Json.read(
                Json.write(Asks.permission(Rule.SHELL, input, List.of(resource), List.of(), "")), Ask.Permission.class);
    }

    private static void assertVerdict(Optional<Phrase> refusal, String reason) {
        if (reason == null) {
            assertThat(refusal).isEmpty();
        } else {
            assertThat(refusal.map(phrase -> phrase.in(Language.EN)).orElse("allowed"))
                    .contains(reason);
        }
    }
}
