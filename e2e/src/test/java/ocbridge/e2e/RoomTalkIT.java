package ocbridge.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static ocbridge.e2e.Shared.MODEL;
import static ocbridge.e2e.Shared.unique;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import javax.crypto.Cipher;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import javax.imageio.ImageIO;
import ocbridge.e2e.Shared.RoomKind;
import ocbridge.e2e.matrix.Chat;
import ocbridge.e2e.matrix.MatrixUser;
import ocbridge.e2e.matrix.PlainUser;
import ocbridge.e2e.matrix.TimelineEvent;
import ocbridge.e2e.model.ScriptedModel;
import ocbridge.e2e.rig.Http;
import ocbridge.e2e.rig.Json;
import ocbridge.e2e.rig.Wait;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Threads, replies, shared rooms, the queue, upgrades, rendering and files. */
class RoomTalkIT {
    private static final String MESSAGE = "m.room.message";
    private static final HttpClient HTTP =
            HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build();
    private static String mediaToken;

    @BeforeAll
    static void logIn() {
        mediaToken = Shared.plainUser().account().logIn().accessToken();
    }

    @ParameterizedTest
    @EnumSource
    void aThreadIsItsOwnSessionAndAReplyPassesItsQuote(RoomKind kind) {
        Chat chat = kind.open();
        String root = chat.say("racine");
        chat.awaitAnswers(1);

        send(chat, inThread("@history", root));
        assertThat(chat.awaitAnswers(2).get(1)).isEqualTo("(no history)");
        assertThat(lastAnswer(chat).content().at("/m.relates_to/event_id").asText())
                .isEqualTo(root);
        assertThat(chat.ask("@history")).isEqualTo("racine");

        send(chat, replyTo("explique", answers(chat).get(0).id()));
        assertThat(chat.awaitAnswers(4).get(3)).contains("> echo: racine").endsWith("explique");
    }

    @Test
    void amongOtherPeopleItAnswersOnlyWhenAddressedUntilToldToListen() {
        Chat chat = RoomKind.PLAIN.open();
        MatrixUser guest = new PlainUser(Shared.synapse().register("guest"));
        chat.user().invite(chat.room(), guest.account().id());
        guest.join(chat.room());
        String aside = unique("aside");

        chat.say(aside);
        assertThat(chat.ask(chat.bot().id() + ": bonjour")).isEqualTo("echo: bonjour");
        send(chat, replyTo("encore", lastAnswer(chat).id()));
        assertThat(chat.awaitAnswers(2).get(1)).endsWith("encore");
        chat.provokeNotice("!listen all");

        assertThat(chat.ask("sans nom")).isEqualTo("echo: sans nom");
        assertThat(MODEL.runsOf(aside)).isEmpty();

        chat.user().leave(chat.room());
        Wait.until(
                "the bot to leave",
                () -> guest.membership(chat.room(), chat.bot().id()),
                "leave"::equals);
    }

    @ParameterizedTest
    @EnumSource
    void waitingPromptsFollowTheirEditsAndDeletions(RoomKind kind) {
        Chat chat = kind.open();
        String key = unique("held");
        chat.say("@hold " + key);
        MODEL.awaitRun(key);
        String edited = chat.say("!queue brouillon");
        String deleted = chat.say("!queue " + unique("deleted"));
        chat.say("!queue dernier");
        // A message that is deleted before the daemon fetches it never waits.
        chat.say("!status");
        chat.awaitNotice("Running for");

        ObjectNode edit = text("* !queue corrigé");
        edit.set("m.new_content", text("!queue corrigé"));
        edit.putObject("m.relates_to").put("rel_type", "m.replace").put("event_id", edited);
        send(chat, edit);
        new PlainUser(chat.user().account())
                .api()
                .send("PUT", "/rooms/" + chat.room() + "/redact/" + deleted + "/" + unique("t"), "{}")
                .ok();
        chat.awaitNotice("deleted");
        MODEL.release(key);

        assertThat(chat.awaitAnswers(3).subList(1, 3)).containsExactly("echo: corrigé", "echo: dernier");
    }

    @Test
    void theSessionFollowsARoomUpgrade() {
        Chat old = RoomKind.PLAIN.open();
        old.ask("avant");

        String room = Shared.plainUser()
                .api()
                .post("/rooms/" + old.room() + "/upgrade", Json.object().put("new_version", "11"))
                .ok()
                .path("replacement_room")
                .asText();
        Chat upgraded = new Chat(old.user(), room, old.bot());
        upgraded.inviteBot();

        assertThat(upgraded.ask("@history")).isEqualTo("avant");
    }

    @Test
    void markdownBecomesHtmlAndTheModelsOwnHtmlStaysText() {
        Chat chat = RoomKind.ENCRYPTED.open();

        chat.ask(ScriptedModel.saying("**gras** <img src=x> [a](javascript:alert(1))\n\n```lua\nx = 1\n```"));

        assertThat(lastAnswer(chat).content().path("formatted_body").asText())
                .contains("<strong>gras</strong>", "&lt;img", "class=\"language-lua\"")
                .doesNotContain("<img", "href=\"javascript");
    }

    @ParameterizedTest
    @EnumSource
    void aVeryLongAnswerComesAsItsBeginningAndAFile(RoomKind kind) throws Exception {
        Chat chat = kind.open();

        chat.say("@long 60000");
        JsonNode file = Wait.until(
                        "a file",
                        () -> chat.fromBot().stream()
                                .map(TimelineEvent::content)
                                .filter(content -> content.has("filename"))
                                .findFirst(),
                        Optional::isPresent)
                .get();

        assertThat(file.path("filename").asText()).endsWith(".md");
        assertThat(file.has("file")).isEqualTo(kind == RoomKind.ENCRYPTED);
        assertThat(new String(download(file), UTF_8)).isEqualTo(ScriptedModel.longAnswer(60_000));
        assertThat(chat.answers()).singleElement().asString().startsWith("line 00001");
    }

    @ParameterizedTest
    @EnumSource
    void textFilesAndImagesReachTheAgentAndOtherFilesDoNot(RoomKind kind) throws Exception {
        Chat chat = kind.open();
        String word = unique("été");
        ByteArrayOutputStream png = new ByteArrayOutputStream();
        ImageIO.write(new BufferedImage(4, 4, BufferedImage.TYPE_INT_RGB), "png", png);

        send(chat, upload(kind, "m.file", "archive.zip", new byte[] {'P', 'K', 3, 4, 0, 0}));
        chat.awaitNotice("only pass on");
        send(chat, upload(kind, "m.file", "gros.txt", "x".repeat(5_000_001).getBytes(UTF_8)));
        chat.awaitNotice("is over");
        send(chat, upload(kind, "m.file", "notes.json", ("{\"a\":\"" + word + "\"}").getBytes(UTF_8)));
        assertThat(chat.awaitAnswers(1).get(0)).contains(word);
        send(chat, upload(kind, "m.image", "photo.png", png.toByteArray()));
        chat.awaitAnswers(2);

        assertThat(new Http(MODEL.url().replaceAll("/v1$", "")).get("/last").body())
                .contains("data:image/");
    }

    private static ObjectNode upload(RoomKind kind, String type, String name, byte[] data) throws Exception {
        ObjectNode content = Json.object().put("msgtype", type).put("body", name);
        if (kind == RoomKind.PLAIN) {
            return content.put("url", store(data));
        }
        byte[] key = new byte[32];
        new Random(1).nextBytes(key);
        byte[] sealed = crypt(data, key, new byte[16]);
        Base64.Encoder base64 = Base64.getEncoder().withoutPadding();
        ObjectNode file = content.putObject("file")
                .put("v", "v2")
                .put("url", store(sealed))
                .put("iv", base64.encodeToString(new byte[16]));
        file.putObject("hashes")
                .put(
                        "sha256",
                        base64.encodeToString(
                                MessageDigest.getInstance("SHA-256").digest(sealed)));
        file.putObject("key")
                .put("kty", "oct")
                .put("alg", "A256CTR")
                .put("ext", true)
                .put("k", Base64.getUrlEncoder().withoutPadding().encodeToString(key))
                .putArray("key_ops")
                .add("encrypt")
                .add("decrypt");
        return content;
    }

    private static String store(byte[] data) throws Exception {
        byte[] answer =
                media("media/v3/upload", HttpRequest.newBuilder().POST(HttpRequest.BodyPublishers.ofByteArray(data)));
        return Json.parse(new String(answer, UTF_8)).path("content_uri").asText();
    }

    private static byte[] download(JsonNode content) throws Exception {
        JsonNode file = content.path("file");
        String address = content.path("url").asText(file.path("url").asText()).substring("mxc://".length());
        byte[] data = media("client/v1/media/download/" + address, HttpRequest.newBuilder());
        return file.isMissingNode()
                ? data
                : crypt(
                        data,
                        Base64.getUrlDecoder().decode(file.at("/key/k").asText()),
                        Base64.getDecoder().decode(file.path("iv").asText()));
    }

    private static byte[] media(String path, HttpRequest.Builder request) throws Exception {
        request.uri(URI.create(Shared.bot().homeserverUrl() + "/_matrix/" + path))
                .header("Authorization", "Bearer " + mediaToken);
        return HTTP.send(request.version(HttpClient.Version.HTTP_1_1).build(), HttpResponse.BodyHandlers.ofByteArray())
                .body();
    }

    private static byte[] crypt(byte[] data, byte[] key, byte[] iv) throws Exception {
        Cipher cipher = Cipher.getInstance("AES/CTR/NoPadding");
        cipher.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(key, "AES"), new IvParameterSpec(iv));
        return cipher.doFinal(data);
    }

    private static void send(Chat chat, JsonNode content) {
        chat.user().send(chat.room(), MESSAGE, content);
    }

    private static ObjectNode text(String body) {
        return Json.object().put("msgtype", "m.text").put("body", body);
    }

    private static ObjectNode inThread(String body, String root) {
        ObjectNode content = text(body);
        content.putObject("m.relates_to")
                .put("rel_type", "m.thread")
                .put("event_id", root)
                .put("is_falling_back", true)
                .putObject("m.in_reply_to")
                .put("event_id", root);
        return content;
    }

    private static ObjectNode replyTo(String body, String event) {
        ObjectNode content = text(body);
        content.putObject("m.relates_to").putObject("m.in_reply_to").put("event_id", event);
        return content;
    }

    private static List<TimelineEvent> answers(Chat chat) {
        return chat.fromBot().stream().filter(TimelineEvent::isText).toList();
    }

    private static TimelineEvent lastAnswer(Chat chat) {
        List<TimelineEvent> answers = answers(chat);
        return answers.get(answers.size() - 1);
    }
}
