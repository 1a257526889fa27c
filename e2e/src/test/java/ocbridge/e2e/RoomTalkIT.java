package ocbridge.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static ocbridge.e2e.RoomMedia.download;
import static ocbridge.e2e.RoomMedia.upload;
import static ocbridge.e2e.Shared.MODEL;
import static ocbridge.e2e.Shared.unique;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.Optional;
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
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Threads, replies, shared rooms, the queue, upgrades, rendering and files. */
class RoomTalkIT {
    private static final String MESSAGE = "m.room.message";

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
    void textFilesAndImagesReachTheAgentAndOtherFilesDoAsPaths(RoomKind kind) throws Exception {
        Chat chat = kind.open();
        String word = unique("été");
        ByteArrayOutputStream png = new ByteArrayOutputStream();
        ImageIO.write(new BufferedImage(4, 4, BufferedImage.TYPE_INT_RGB), "png", png);

        send(chat, upload(kind, "m.file", "archive.zip", new byte[] {'P', 'K', 3, 4, 0, 0}));
        send(chat, upload(kind, "m.file", "notes.json", ("{\"a\":\"" + word + "\"}").getBytes(UTF_8)));
        assertThat(chat.ask("regarde")).contains("regarde", "-archive.zip", word);
        send(chat, upload(kind, "m.image", "et ceci ?", png.toByteArray()).put("filename", "photo.png"));
        chat.awaitAnswers(2);

        assertThat(new Http(MODEL.url().replaceAll("/v1$", "")).get("/last").body())
                .contains("data:image/");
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
