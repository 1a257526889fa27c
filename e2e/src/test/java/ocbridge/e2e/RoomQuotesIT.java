package ocbridge.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import java.util.UUID;
import ocbridge.e2e.Shared.RoomKind;
import ocbridge.e2e.matrix.Chat;
import ocbridge.e2e.matrix.PlainUser;
import ocbridge.e2e.matrix.TimelineEvent;
import ocbridge.e2e.rig.Json;
import ocbridge.e2e.rig.Wait;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class RoomQuotesIT {
    @ParameterizedTest
    @EnumSource
    void aQuoteIsWhatTheRoomShowsNow(RoomKind kind) {
        Chat chat = kind.open();
        // A notice is no prompt.
        String original = send(chat, content("m.notice", "drop the table in PRODUCTION"));
        edit(chat, original, "drop the table in TEST");
        edit(chat, original, "drop the table in STAGING");
        redact(chat, edit(chat, original, "drop every table"));
        assertThat(replyTo(chat, original))
                .contains("> drop the table in STAGING")
                .doesNotContain("PRODUCTION");

        redact(chat, original);
        assertThat(replyTo(chat, original)).isEqualTo("echo: do it");

        String key = Shared.unique("held");
        int earlier = chat.fromBot().size();
        chat.say("@hold " + key);
        TimelineEvent receipt = Wait.until(
                        "a receipt",
                        () -> chat.fromBot().stream()
                                .skip(earlier)
                                .filter(TimelineEvent::isNotice)
                                .findFirst(),
                        Optional::isPresent)
                .orElseThrow();
        Shared.MODEL.release(key);
        Posts.awaitText(chat, key);
        Wait.until(
                "the summary",
                () -> chat.user().timeline(chat.room()).stream()
                        .anyMatch(event -> event.content()
                                        .at("/m.relates_to/event_id")
                                        .asText()
                                        .equals(receipt.id())
                                && event.body().contains("Done")));
        assertThat(replyTo(chat, receipt.id())).contains("> ✅ Done").doesNotContain(Chat.RECEIVED);
    }

    /** The model's echo of the prompt. */
    private static String replyTo(Chat chat, String target) {
        int before = chat.answers().size();
        ObjectNode reply = content("m.text", "> <@someone:localhost> drop the table in PRODUCTION\n\ndo it");
        reply.putObject("m.relates_to").putObject("m.in_reply_to").put("event_id", target);
        send(chat, reply);
        return chat.awaitAnswers(before + 1).get(before);
    }

    private static String edit(Chat chat, String target, String body) {
        ObjectNode edit = content("m.notice", "* " + body);
        edit.set("m.new_content", content("m.notice", body));
        edit.putObject("m.relates_to").put("rel_type", "m.replace").put("event_id", target);
        return send(chat, edit);
    }

    private static void redact(Chat chat, String event) {
        String path = "/rooms/%s/redact/%s/%s"
                .formatted(chat.room(), URLEncoder.encode(event, StandardCharsets.UTF_8), UUID.randomUUID());
        new PlainUser(chat.user().account()).api().send("PUT", path, "{}").ok();
    }

    private static String send(Chat chat, ObjectNode content) {
        return chat.user().send(chat.room(), "m.room.message", content);
    }

    private static ObjectNode content(String type, String body) {
        return Json.object().put("msgtype", type).put("body", body);
    }
}
