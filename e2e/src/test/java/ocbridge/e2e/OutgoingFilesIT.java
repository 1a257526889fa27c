package ocbridge.e2e;

import static ocbridge.e2e.Shared.MODEL;
import static ocbridge.e2e.Shared.RIG;
import static ocbridge.e2e.Shared.unique;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import javax.crypto.Cipher;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import javax.imageio.ImageIO;
import ocbridge.e2e.Shared.RoomKind;
import ocbridge.e2e.matrix.Account;
import ocbridge.e2e.matrix.Chat;
import ocbridge.e2e.matrix.PlainUser;
import ocbridge.e2e.matrix.TimelineEvent;
import ocbridge.e2e.model.ScriptedModel;
import ocbridge.e2e.server.Daemon;
import ocbridge.e2e.server.OpenCodeRelease;
import ocbridge.e2e.server.OpenCodeServer;
import ocbridge.e2e.server.ShellRule;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The files that go to a room, and what the agent is told about the room. */
class OutgoingFilesIT {
    @ParameterizedTest
    @EnumSource
    void anEmbeddedPictureAndAFileThatIsAskedForArriveUnchanged(RoomKind kind) throws Exception {
        Chat chat = kind.open();
        Path folder = Files.createDirectory(Shared.openCode().workspace().resolve(unique("out")));
        Path picture = folder.resolve("été 1.png");
        ImageIO.write(new BufferedImage(30, 20, BufferedImage.TYPE_INT_RGB), "png", picture.toFile());
        byte[] archive = new byte[2_000_003];
        new Random(1).nextBytes(archive);
        Files.write(folder.resolve("all.zip"), archive);
        Files.createFile(folder.resolve("empty.txt"));

        chat.ask(ScriptedModel.saying("![plot](%s/%%C3%%A9t%%C3%%A9%%201.png)".formatted(folder.getFileName())));
        chat.say("!get " + folder.resolve("all.zip"));
        chat.say("!get " + folder.resolve("empty.txt"));
        chat.say("!get " + Shared.daemon().envFile());

        chat.awaitNotice("outside the project");
        List<JsonNode> files = chat.fromBot().stream()
                .map(TimelineEvent::content)
                .filter(content -> content.has("filename"))
                .toList();
        assertThat(files)
                .extracting(file ->
                        file.path("msgtype").asText() + " " + file.path("body").asText())
                .containsExactly("m.image été 1.png", "m.file all.zip", "m.file empty.txt");
        assertThat(files).allMatch(file -> file.has("file") == (kind == RoomKind.ENCRYPTED));
        assertThat(download(files.get(0))).isEqualTo(Files.readAllBytes(picture));
        assertThat(download(files.get(1))).isEqualTo(archive);
    }

    @Test
    void theModelIsToldWhereItIsOnV2() {
        assertToldWhereItIs(RoomKind.PLAIN.open());
    }

    @Tag("slow")
    @Test
    void theModelIsToldWhereItIsOnV1() {
        Account bot = Shared.synapse().register("bot");
        try (OpenCodeServer openCode = OpenCodeServer.start(RIG, OpenCodeRelease.V1, ShellRule.ALLOW, MODEL);
                Daemon daemon = Shared.withMatrix(Daemon.using(RIG, openCode).set("POLL_MS", 500), bot)) {
            daemon.serve();
            assertToldWhereItIs(RoomKind.PLAIN.openWith(bot));
        }
    }

    private static void assertToldWhereItIs(Chat chat) {
        String speaker = "is from " + chat.user().account().id();
        String alone = unique("alone");
        assertThat(chat.ask(alone)).isEqualTo("echo: " + alone);
        assertThat(MODEL.runsOf(alone).get(0).systemText())
                .contains("often on a phone")
                .doesNotContain(speaker);

        PlainUser other = new PlainUser(Shared.synapse().register("other"));
        chat.user().invite(chat.room(), other.account().id());
        other.join(chat.room());
        chat.provokeNotice("!listen all");
        String together = unique("together");

        assertThat(chat.ask(together)).isEqualTo("echo: " + together);
        assertThat(MODEL.runsOf(together).get(0).systemText()).contains(speaker);
    }

    /** Decrypts as the specification says, with none of the daemon's code. */
    private static byte[] download(JsonNode content) throws IOException, GeneralSecurityException {
        JsonNode file = content.path("file");
        String address = (file.isObject() ? file : content).path("url").asText().substring("mxc://".length());
        Account reader = Shared.plainUser().account();
        URLConnection call = URI.create(reader.homeserverUrl() + "/_matrix/client/v1/media/download/" + address)
                .toURL()
                .openConnection();
        Shared.plainUser().api().headers().forEach(call::setRequestProperty);
        byte[] data;
        try (InputStream stream = call.getInputStream()) {
            data = stream.readAllBytes();
        }
        if (!file.isObject()) {
            return data;
        }
        assertThat(MessageDigest.getInstance("SHA-256").digest(data))
                .isEqualTo(Base64.getDecoder().decode(file.at("/hashes/sha256").asText()));
        Cipher cipher = Cipher.getInstance("AES/CTR/NoPadding");
        cipher.init(
                Cipher.DECRYPT_MODE,
                new SecretKeySpec(
                        Base64.getUrlDecoder().decode(file.at("/key/k").asText()), "AES"),
                new IvParameterSpec(Base64.getDecoder().decode(file.path("iv").asText())));
        return cipher.doFinal(data);
    }
}
