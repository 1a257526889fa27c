package ocbridge.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import ocbridge.e2e.Shared.RoomKind;
import ocbridge.e2e.matrix.Chat;
import ocbridge.e2e.matrix.PlainUser;
import ocbridge.e2e.matrix.TimelineEvent;
import ocbridge.e2e.rig.Http;
import ocbridge.e2e.rig.Json;
import ocbridge.e2e.rig.Wait;
import org.junit.jupiter.api.Test;

/** What a phone sends, and requests that take one tap. */
class KeyboardsIT {
    @Test
    void aRequestMentionsItsUserAndOneTapAllowsIt() {
        Chat chat = RoomKind.PLAIN.open();
        TimelineEvent request = Posts.provokeRequest(chat, "@bash echo tapped", 1);

        assertThat(mentions(request)).containsExactly(chat.user().account().id());
        assertThat(Wait.until("two reactions", () -> reactions(chat), all -> all.size() == 2))
                .containsExactly("👍 " + request.id(), "👎 " + request.id());
        assertThat(chat.provokeNotice("! Status ?")).contains("Open requests: 1");

        Posts.react(chat, request, "👍");
        Posts.awaitText(chat, "tool said: tapped");
    }

    @Test
    void anEncryptedRoomGetsTheMentionButNoReactions() {
        Chat chat = RoomKind.ENCRYPTED.open();
        TimelineEvent request = Posts.provokeRequest(chat, "@bash echo typed", 1);

        assertThat(mentions(request)).containsExactly(chat.user().account().id());
        assertThat(chat.provokeNotice("!alow 1")).contains("Did you mean !allow?");
        assertThat(chat.ask("! Allow 1.")).contains("tool said: typed");
        assertThat(reactions(chat)).isEmpty();
    }

    @Test
    void amongOthersAnEditThatAddsTheDisplayNameCounts() {
        Chat chat = RoomKind.ENCRYPTED.open();
        PlainUser other = Shared.plainUser();
        chat.user().invite(chat.room(), other.account().id());
        other.join(chat.room());
        Http asBot = new PlainUser(chat.bot()).api();
        String member = Json.object()
                .put("membership", "join")
                .put("displayname", "Le Robot")
                .toString();
        asBot.send(
                        "PUT",
                        "/rooms/" + chat.room() + "/state/m.room.member/"
                                + chat.bot().id(),
                        member)
                .ok();
        asBot.post("/logout", Json.object()).ok();
        assertThat(chat.provokeNotice("le robot : !status.")).contains("Idle");

        String original = chat.say("bonjour");
        ObjectNode edit = Json.object().put("msgtype", "m.text").put("body", "* Le Robot, salut !");
        edit.putObject("m.new_content").put("msgtype", "m.text").put("body", "Le Robot, salut !");
        edit.putObject("m.relates_to").put("rel_type", "m.replace").put("event_id", original);
        chat.user().send(chat.room(), "m.room.message", edit);

        assertThat(chat.awaitAnswers(1)).singleElement().asString().endsWith("salut !");
    }

    private static List<String> mentions(TimelineEvent message) {
        return message.content()
                .at("/m.mentions/user_ids")
                .valueStream()
                .map(JsonNode::asText)
                .toList();
    }

    private static List<String> reactions(Chat chat) {
        return chat.user().timeline(chat.room()).stream()
                .filter(event -> event.type().equals("m.reaction"))
                .map(event -> event.content().path("m.relates_to"))
                .map(relation -> relation.path("key").asText() + " "
                        + relation.path("event_id").asText())
                .toList();
    }
}
