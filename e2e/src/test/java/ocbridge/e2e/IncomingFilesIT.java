package ocbridge.e2e;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static ocbridge.e2e.Shared.MODEL;
import static ocbridge.e2e.Shared.RIG;
import static ocbridge.e2e.Shared.unique;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import javax.imageio.ImageIO;
import ocbridge.e2e.Shared.RoomKind;
import ocbridge.e2e.matrix.Account;
import ocbridge.e2e.matrix.Chat;
import ocbridge.e2e.rig.Http;
import ocbridge.e2e.rig.Json;
import ocbridge.e2e.server.Daemon;
import ocbridge.e2e.server.OpenCodeRelease;
import ocbridge.e2e.server.OpenCodeServer;
import ocbridge.e2e.server.ShellRule;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** Files from an encrypted room, with a heap that could not hold the largest twice. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class IncomingFilesIT {
    private static final Pattern SAVED = Pattern.compile("\\.ocbridge/inbox/\\S+");

    private OpenCodeServer openCode;
    private Account bot;
    private Daemon daemon;

    OpenCodeRelease release() {
        return OpenCodeRelease.V2;
    }

    @BeforeAll
    void start() {
        openCode = OpenCodeServer.start(RIG, release(), ShellRule.ALLOW, MODEL);
        bot = Shared.synapse().register(unique("bot"));
        daemon = Shared.withMatrix(Daemon.using(RIG, openCode), bot)
                .set("POLL_MS", 300)
                .set("MATRIX_RATE_LIMIT", "off")
                .set("ATTACHMENT_WAIT_MS", 600_000)
                .set("JAVA_OPTS", "-Xmx96m -XX:TieredStopAtLevel=1")
                .serve();
    }

    @AfterAll
    void stop() {
        daemon.close();
        openCode.close();
    }

    @Test
    void filesJoinTheNextSentenceAndTheSavedOnesOutliveAnUndo() throws Exception {
        Chat chat = RoomKind.ENCRYPTED.openWith(bot);
        Path note = openCode.workspace().resolve(unique("note"));
        chat.ask("@tool write "
                + Json.object()
                        .put(release().isV2() ? "path" : "filePath", note.toString())
                        .put("content", "undone"));
        ByteArrayOutputStream png = new ByteArrayOutputStream();
        ImageIO.write(new BufferedImage(4, 4, BufferedImage.TYPE_INT_RGB), "png", png);
        byte[] log = "échec à l'été".getBytes(ISO_8859_1);
        byte[] archive = new byte[48_000_000];
        new Random(1).nextBytes(archive);

        ObjectNode gallery = Json.object().put("msgtype", "dm.filament.gallery").put("body", "");
        gallery.putArray("itemtypes")
                .add(item("m.image", "photo.png", png.toByteArray()))
                .add(item("m.file", "build (1).log", log));
        send(chat, gallery);
        send(chat, RoomMedia.upload(RoomKind.ENCRYPTED, "m.file", "archive.zip", archive));
        String answer = chat.ask("pourquoi ?");

        assertThat(answer).contains("pourquoi ?");
        assertThat(new Http(MODEL.url().replaceAll("/v1$", "")).get("/last").body())
                .contains("data:image/");
        List<Path> saved = SAVED.matcher(answer)
                .results()
                .map(path -> openCode.workspace().resolve(path.group()))
                .toList();
        assertThat(saved).hasSize(2);
        assertThat(git("status", "--porcelain", "--untracked-files=all"))
                .contains(note.getFileName().toString())
                .doesNotContain(".ocbridge");

        assertThat(chat.provokeNotice("!undo 2")).contains("Undid");
        assertThat(note).doesNotExist();
        assertThat(saved.get(0)).hasBinaryContent(log);
        assertThat(Files.readAllBytes(saved.get(1))).isEqualTo(archive);
    }

    private static ObjectNode item(String type, String name, byte[] data) throws Exception {
        ObjectNode item = RoomMedia.upload(RoomKind.ENCRYPTED, type, name, data);
        return item.set("itemtype", item.remove("msgtype"));
    }

    private static void send(Chat chat, ObjectNode content) {
        chat.user().send(chat.room(), "m.room.message", content);
    }

    private String git(String... arguments) throws Exception {
        ProcessBuilder git =
                new ProcessBuilder("git").directory(openCode.workspace().toFile());
        git.command().addAll(List.of(arguments));
        return new String(git.start().getInputStream().readAllBytes(), ISO_8859_1);
    }
}
