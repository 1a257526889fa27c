package ocbridge.matrix.simulation;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.imageio.ImageIO;
import ocbridge.common.agent.opencode.ServerInfo.Generation;
import ocbridge.common.text.Json;
import ocbridge.matrix.client.MatrixException;
import ocbridge.matrix.client.RoomId;
import ocbridge.matrix.client.UserId;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The model's answer repeats the prompt, so a prompt with a link gives an answer with that link. */
class OutgoingFilesTest extends Simulation {
    private static final RoomId ROOM = new RoomId("!room:example.org");

    @TempDir
    Path home;

    private Path project;
    private World world;

    @BeforeEach
    void furnish() throws IOException {
        project = Files.createDirectory(home.resolve("project"));
        ImageIO.write(
                new BufferedImage(30, 20, BufferedImage.TYPE_INT_RGB),
                "png",
                project.resolve("plot.png").toFile());
        for (char name = 'a'; name <= 'g'; name++) {
            Files.writeString(project.resolve(name + ".txt"), "text " + name);
        }
        start(Map.of(), Set.of());
    }

    @Test
    void picturesAndFilesFollowTheAnswerOnceEach() throws IOException {
        String prompt = "![p](plot.png) [a](a.txt) [again](%s/./plot.png) [line](b.txt:1)".formatted(project);

        assertThat(say(prompt)).containsExactly(ModelSession.answerTo(prompt), "plot.png", "a.txt");

        byte[] picture = Files.readAllBytes(project.resolve("plot.png"));
        assertThat(world.homeserver.sentFiles.get(0)).isEqualTo(Json.read("""
                {"msgtype": "m.image", "body": "plot.png", "filename": "plot.png", "m.mentions": {},
                 "url": "mxc://example.org/upload0", "info": {"mimetype": "image/png", "size": %d, "w": 30, "h": 20}}
                """.formatted(picture.length)));
        assertThat(world.homeserver.media.get("mxc://example.org/upload0")).isEqualTo(picture);
        assertThat(world.homeserver.sentFiles.get(1).path("msgtype").asText()).isEqualTo("m.file");
    }

    @Test
    void beyondFiveTheRestAreNamed() {
        assertThat(say("[1](a.txt) [2](b.txt) [3](c.txt) [4](d.txt) [5](e.txt) [6](f.txt) [7](g.txt)"))
                .hasSize(7)
                .endsWith("e.txt", "An answer sends 5 files at most. Use !get for the rest: f.txt, g.txt");
    }

    @Test
    void eachFileThatCannotGoGetsOneNoticeAndTheNextStillGoes() throws IOException {
        Files.writeString(home.resolve("secret.txt"), "secret");
        start(Map.of("MAX_FILE_BYTES", "10", "BRIDGE_LANG", "fr"), Set.of());

        assertThat(say("[1](../secret.txt) [2](gone.txt) ![3](plot.png) [4](a.txt)"))
                .hasSize(5)
                .endsWith(
                        "a.txt",
                        "⚠️ ../secret.txt n’a pas été envoyé : il est hors du projet, ou peut contenir des secrets.",
                        "⚠️ gone.txt n’a pas été envoyé : ce fichier est absent du projet, ou illisible.",
                        "⚠️ plot.png n’a pas été envoyé : il dépasse 10 octets.");
        assertThat(world.homeserver.media).hasSize(1);
    }

    @Test
    void getSendsAFileBeforeAnyPromptAndInItsThread() throws IOException {
        Files.writeString(project.resolve("mon été.txt"), "été");
        ObjectNode event = Json.object().put("type", "m.room.message");
        event.putObject("content")
                .put("msgtype", "m.text")
                .put("body", "!get « mon été.txt »")
                .putObject("m.relates_to")
                .put("rel_type", "m.thread")
                .put("event_id", "$root");
        world.homeserver.add(ROOM, ModelHomeserver.USER, event);
        world.settle();

        assertThat(say("!get"))
                .containsExactly("mon été.txt", "Name a file of the project, as in !get docs/report.pdf");
        assertThat(world.homeserver
                        .sentFiles
                        .get(0)
                        .at("/m.relates_to/event_id")
                        .asText())
                .isEqualTo("$root");
        assertThat(world.openCode.ran).isEmpty();
    }

    @Test
    void aProjectOnAnotherMachineIsSaidOncePerAnswer() {
        start(Map.of("OPENCODE_WORKSPACE", home.resolve("elsewhere").toString()), Set.of());

        assertThat(say("[1](a.txt) [2](b.txt)"))
                .hasSize(2)
                .endsWith("⚠️ I cannot send files: the project is on another machine.");
    }

    @Test
    void anUploadThatIsRefusedOrKeepsFailingDoesNotBlockTheRoom() {
        world.homeserver.uploadFailure = new MatrixException.Refused("M_TOO_LARGE", null);
        say("!get a.txt");
        world.homeserver.uploadFailure = new MatrixException.Unavailable("it hung up", null);
        say("!get b.txt");
        world.homeserver.uploadFailure = null;

        assertThat(say("!get c.txt"))
                .containsExactly(
                        "⚠️ The homeserver did not take a.txt: M_TOO_LARGE",
                        "⚠️ The homeserver did not take b.txt: it hung up",
                        "c.txt");
    }

    @Test
    void aKillAtAnyStepNeitherLosesNorRepeatsAFile() {
        String prompt = "![p](plot.png) [gone](gone.txt)";
        List<String> expected = say(prompt);
        assertThat(expected).hasSize(3);

        for (int step = world.steps.taken(); step > 0; step--) {
            start(Map.of(), Set.of(step));
            assertThat(say(prompt)).as("a kill at step %d", step).isEqualTo(expected);
        }
    }

    @Test
    void theAgentIsToldWhereItIsAndWhoSpeaksOnlyAmongOthers() {
        say("alone");
        assertThat(world.openCode.instructions)
                .contains("phone", "![plot](plot.png)")
                .doesNotContain("@");

        world.homeserver.members.add(new UserId("@other:example.org"));
        say("!listen all");
        say("together");

        assertThat(world.openCode.instructions).endsWith("is from " + ModelHomeserver.USER.value() + ".");
        assertThat(world.openCode.ran).containsExactly("alone", "together");
    }

    private void start(Map<String, String> overrides, Set<Integer> crashAt) {
        Map<String, String> settings = new HashMap<>(Map.of("OPENCODE_WORKSPACE", project.toString()));
        settings.putAll(overrides);
        world = new World(storage, 1, Generation.V2, settings, crashAt);
        world.homeserver.uploadFailure = null;
        world.pass(ofSeconds(1));
    }

    /** Returns all that the bot has said, but for its receipts and their edits. */
    private List<String> say(String text) {
        world.homeserver.post(ROOM, text);
        world.settle();
        return world.homeserver.botMessages(ROOM).stream()
                .filter(body -> !body.startsWith("👀") && !body.startsWith("* "))
                .toList();
    }
}
