package ocbridge.matrix.simulation;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static ocbridge.matrix.simulation.ModelHomeserver.USER;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import ocbridge.common.agent.opencode.ServerInfo.Generation;
import ocbridge.common.text.Json;
import ocbridge.matrix.client.EventId;
import ocbridge.matrix.client.RoomId;
import ocbridge.matrix.client.UserId;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How the files that a user posts become part of a prompt. */
class IncomingFilesTest extends Simulation {
    private static final RoomId ROOM = new RoomId("!room:example.org");
    private static final UserId COLLEAGUE = new UserId("@colleague:example.org");
    private static final byte[] PNG = "\u0089PNG\r\n\u001a\n".getBytes(ISO_8859_1);
    private static final byte[] WINDOWS_LOG = "échec à l'été".getBytes(ISO_8859_1);

    @TempDir
    Path project;

    private World world;

    @BeforeEach
    void start() {
        start(Map.of(), Set.of());
    }

    private void start(Map<String, String> overrides, Set<Integer> crashAt) {
        Map<String, String> settings =
                new HashMap<>(Map.of("OPENCODE_WORKSPACE", project.toString(), "ALLOWED_MXID", USER + "," + COLLEAGUE));
        settings.putAll(overrides);
        world = new World(storage, 1, Generation.V2, settings, crashAt);
        world.pass(ofSeconds(1));
    }

    @Test
    void picturesAndTheSentenceAfterThemAreOnePrompt() {
        post(picture("a.png"));
        world.pass(ofSeconds(10));
        post(picture("b.png"));
        world.pass(ofSeconds(10));
        post(text("which is better?"));
        finish();
        post(text("thanks"));
        finish();

        assertThat(world.openCode.ran).containsExactly("which is better?", "thanks");
        assertThat(attached()).containsExactly(List.of("a.png", "b.png"), List.of());
    }

    @Test
    void withNoTextAGalleryAndAPictureGoAsOnePrompt() {
        post(gallery("", picture("a.png"), picture("b.png")));
        post(picture("c.png"));
        finish();

        assertThat(world.openCode.ran).containsExactly("Sent with no message: a.png, b.png, c.png");
        assertThat(attached()).containsExactly(List.of("a.png", "b.png", "c.png"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"compare", "!queue compare"})
    void aCaptionGoesAtOnceWithTheFilesBeforeIt(String caption) {
        post(picture("a.png"));
        post(gallery(caption, picture("b.png")));
        world.pass(ofSeconds(5));

        assertThat(attached()).containsExactly(List.of("a.png", "b.png"));
        finish();
        assertThat(world.openCode.ran).containsExactly("compare");
    }

    @Test
    void aFilesNameIsNoCommandAndACommandThatTakesNoFileSaysSo() {
        post(picture("a.png").put("filename", "a.png").put("body", "!help"));
        post(picture("!new"));
        finish();

        assertThat(said()).contains("takes no file", "!stop");
        assertThat(attached()).containsExactly(List.of("!new"));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aKillAtAnyStepNeitherLosesNorRepeatsAFile(boolean withText) {
        int steps = Integer.MAX_VALUE;
        for (int step = 0; step <= steps; step++) {
            start(Map.of(), Set.of(step));
            post(picture("a.png"));
            post(file("b.log", WINDOWS_LOG));
            if (withText) {
                post(text("why?"));
            }
            finish();
            finish();
            steps = Math.min(steps, step == 0 ? world.steps.taken() : steps);

            assertThat(world.openCode.ran).as(world.steps.trace()).hasSize(1);
            assertThat(world.openCode.ran.get(0)).startsWith(withText ? "why?" : "Sent with");
            assertThat(attached()).containsExactly(List.of("a.png"));
            assertThat(saved(0))
                    .singleElement()
                    .satisfies(log -> assertThat(log).hasBinaryContent(WINDOWS_LOG));
        }
    }

    @Test
    void aTextPostedDuringALongOutageStillGetsItsFile() {
        post(picture("a.png"));
        world.killDaemon(ofMinutes(5));
        post(text("why?"));
        world.pass(ofMinutes(6));

        assertThat(world.openCode.ran).containsExactly("why?");
        assertThat(attached()).containsExactly(List.of("a.png"));
    }

    @Test
    void amongOthersAMentionTakesOnlyItsSendersRecentFiles() {
        world.homeserver.members.add(COLLEAGUE);
        post(picture("old.png"));
        world.pass(ofMinutes(3));
        world.homeserver.add(ROOM, COLLEAGUE, message(picture("theirs.png")));
        post(picture("mine.png"));
        finish();
        assertThat(world.homeserver.downloads).isEmpty();

        post(text("@bot:example.org"));
        finish();

        assertThat(attached()).containsExactly(List.of("mine.png"));
        assertThat(world.homeserver.downloads).containsExactly("mxc://hs/mine.png");
    }

    @Test
    void aMentionAddedToACaptionGivesTheFileOnce() {
        world.homeserver.members.add(COLLEAGUE);
        ObjectNode edit = text("* why?");
        edit.putObject("m.relates_to")
                .put("rel_type", "m.replace")
                .put("event_id", post(picture("a.png")).value());
        edit.set("m.new_content", picture("a.png").put("filename", "a.png").put("body", "@bot:example.org why?"));
        post(edit);
        finish();

        assertThat(attached()).containsExactly(List.of("a.png"));
    }

    @Test
    void aReplyGivesTheFileOnceWhetherItWaitsOrNot() {
        EventId picture = post(picture("a.png"));
        post(replyTo(picture, "what is this?"));
        finish();
        post(replyTo(picture, "and again?"));
        finish();

        assertThat(attached()).containsExactly(List.of("a.png"), List.of("a.png"));
    }

    @Test
    void aThreadOnAFileThatCannotBeFetchedStillBegins() {
        EventId root = world.homeserver.add(
                ROOM, new UserId("@guest:example.org"), message(picture("a.png").put("url", "mxc://hs/gone")));
        ObjectNode first = text("any idea?");
        first.putObject("m.relates_to").put("rel_type", "m.thread").put("event_id", root.value());
        post(first);
        finish();

        assertThat(said()).contains("could not fetch “a.png”. The agent gets the message without it");
        assertThat(world.openCode.ran).singleElement().asString().endsWith("any idea?");
    }

    @Test
    void aDeletedFileIsWithdrawn() {
        post(picture("kept.png"));
        delete(post(picture("regretted.png")));
        finish();

        assertThat(attached()).containsExactly(List.of("kept.png"));
    }

    @Test
    void aQueuedPromptKeepsItsPathsThroughAnEditAndGoesWithItsFile() {
        world.openCode.restart(ofSeconds(15));
        post(text("first"));
        post(file("a.log", WINDOWS_LOG));
        ObjectNode edit = text("* fixed");
        edit.set("m.new_content", text("fixed"));
        edit.putObject("m.relates_to")
                .put("rel_type", "m.replace")
                .put("event_id", post(text("!queue fxed")).value());
        post(edit);
        EventId regretted = post(picture("b.png"));
        post(text("!queue regretted"));
        delete(regretted);
        finish();

        assertThat(world.openCode.ran).hasSize(2).last().asString().startsWith("fixed");
        assertThat(saved(1)).hasSize(1);
    }

    @Test
    void theFilesOfARefusedPromptDoNotGoAloneAndStayForTheNext() {
        world.openCode.restart(ofSeconds(10));
        post(text("first"));
        post(picture("a.png"));
        post(text("too early"));
        finish();
        post(text("now"));
        finish();

        assertThat(world.openCode.ran).containsExactly("first", "now");
        assertThat(attached()).containsExactly(List.of(), List.of("a.png"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"!steer", "!queue"})
    void aBareCommandTakesTheRefusedMessageWithItsFilesOnce(String command) {
        post(text("endless"));
        world.pass(ofSeconds(3));
        post(picture("a.png"));
        post(text("like this"));
        post(text(command));
        world.pass(ofSeconds(3));
        world.openCode.interruptElsewhere();
        finish();
        post(text("next"));
        finish();

        assertThat(world.openCode.ran).containsExactly("endless", "like this", "next");
        assertThat(attached()).containsExactly(List.of(), List.of("a.png"), List.of());
    }

    @ParameterizedTest
    @ValueSource(strings = {"!stop", "!new"})
    void stoppingDropsTheFilesThatWait(String command) {
        post(picture("a.png"));
        post(text(command));
        finish();
        post(text("next"));
        finish();

        assertThat(attached()).containsExactly(List.of());
        assertThat(said()).doesNotContain("Nothing is running");
    }

    @Test
    void whatDoesNotFitIntoThePromptIsSaved() {
        byte[] large = Arrays.copyOf(PNG, 4_000_000);
        byte[] longLog = "a line\n".repeat(200_000).getBytes(ISO_8859_1);
        post(file("huge.png", Arrays.copyOf(PNG, 5_000_001)));
        List.of("1.png", "2.png", "3.png", "4.png").forEach(name -> post(file(name, large)));
        post(file("long.log", longLog));
        post(file("short.txt", "short".getBytes(ISO_8859_1)));
        post(file("clip.mp4", new byte[3]).put("msgtype", "m.video"));
        post(text("look"));
        finish();

        assertThat(attached()).containsExactly(List.of("1.png", "2.png", "3.png", "short.txt"));
        assertThat(saved(0))
                .map(path -> path.toFile().length())
                .containsExactly(5_000_001L, 4_000_000L, (long) longLog.length, 3L);
    }

    @Test
    void aFileOverTheLimitRefusesItsPromptInTheRoomsLanguage() {
        start(Map.of("MAX_FILE_BYTES", "5000000", "BRIDGE_LANG", "fr"), Set.of());
        post(file("gros.zip", new byte[5_000_001]));
        post(text("ouvre-le"));
        finish();

        assertThat(said()).contains("gros.zip", "dépasse 5 Mo.");
        assertThat(world.openCode.ran).isEmpty();
    }

    @Test
    void aProjectOnAnotherMachineGetsOnlyPictures() {
        start(Map.of("OPENCODE_WORKSPACE", project.resolve("absent").toString()), Set.of());
        post(file("a.log", WINDOWS_LOG));
        finish();
        post(picture("b.png"));
        finish();

        assertThat(said()).contains("“a.log”, since the project is on another machine");
        assertThat(attached()).containsExactly(List.of("b.png"));
        assertThat(project).isEmptyDirectory();
    }

    @ParameterizedTest
    @ValueSource(strings = {"m.location", "org.example.unknown", "dm.filament.gallery"})
    void anyOtherMessageGetsANotice(String type) {
        post(text("here").put("msgtype", type));
        finish();

        assertThat(said()).contains("only pass on");
    }

    @Test
    void aBareQueueTakesTheRefusedWordsAndTheFilesPostedSince() {
        world.openCode.restart(ofSeconds(10));
        post(text("first"));
        post(text("no, this layout"));
        post(picture("a.png"));
        post(text("!queue"));
        finish();

        assertThat(world.openCode.ran).containsExactly("first", "no, this layout");
        assertThat(attached()).containsExactly(List.of(), List.of("a.png"));
    }

    @Test
    void tooManyFilesAreRefusedBeforeAnyIsFetched() {
        post(gallery(
                "look",
                IntStream.range(0, 21).mapToObj(n -> picture(n + ".png")).toArray(ObjectNode[]::new)));
        finish();

        assertThat(said()).contains("20 files at most");
        assertThat(world.homeserver.downloads).isEmpty();
    }

    private void finish() {
        world.pass(ofSeconds(30));
        world.settle();
    }

    private String said() {
        return String.join("\n", world.homeserver.botMessages(ROOM));
    }

    private List<List<String>> attached() {
        return List.copyOf(world.openCode.attached.values());
    }

    private List<Path> saved(int prompt) {
        return world.openCode
                .ran
                .get(prompt)
                .lines()
                .filter(line -> line.startsWith("- .ocbridge/inbox/"))
                .map(line -> project.resolve(line.substring(2)))
                .toList();
    }

    private EventId post(ObjectNode content) {
        EventId id = world.homeserver.add(ROOM, USER, message(content));
        world.pass(ofSeconds(1));
        return id;
    }

    private void delete(EventId id) {
        world.homeserver.add(
                ROOM, USER, Json.object().put("type", "m.room.redaction").put("redacts", id.value()));
    }

    private static ObjectNode message(ObjectNode content) {
        return Json.object().put("type", "m.room.message").set("content", content);
    }

    private static ObjectNode text(String body) {
        return Json.object().put("msgtype", "m.text").put("body", body);
    }

    private static ObjectNode replyTo(EventId id, String body) {
        ObjectNode content = text(body);
        content.putObject("m.relates_to").putObject("m.in_reply_to").put("event_id", id.value());
        return content;
    }

    private ObjectNode picture(String name) {
        return file(name, PNG).put("msgtype", "m.image");
    }

    private ObjectNode file(String name, byte[] data) {
        world.homeserver.media.put("mxc://hs/" + name, data);
        return text(name).put("msgtype", "m.file").put("url", "mxc://hs/" + name);
    }

    private static ObjectNode gallery(String caption, ObjectNode... items) {
        ObjectNode content = text(caption).put("msgtype", "dm.filament.gallery");
        for (ObjectNode item : items) {
            content.withArray("itemtypes").add(item.<ObjectNode>set("itemtype", item.remove("msgtype")));
        }
        return content;
    }
}
