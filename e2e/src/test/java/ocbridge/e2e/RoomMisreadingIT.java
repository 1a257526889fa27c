package ocbridge.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import ocbridge.e2e.Shared.RoomKind;
import ocbridge.e2e.matrix.Chat;
import ocbridge.e2e.matrix.PlainUser;
import ocbridge.e2e.matrix.TimelineEvent;
import ocbridge.e2e.model.ScriptedModel;
import ocbridge.e2e.rig.Json;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Messages that a bridge is apt to take for what they are not. */
class RoomMisreadingIT {
    @Test
    void aReplyLosesItsQuotedFallbackAndAPlainQuoteIsKept() {
        Chat chat = RoomKind.PLAIN.open();
        chat.ask("done");
        ObjectNode reply = Json.object()
                .put("msgtype", "m.text")
                .put("body", "> <%s> done\n\n!status".formatted(chat.bot().id()));
        reply.putObject("m.relates_to")
                .putObject("m.in_reply_to")
                .put("event_id", chat.fromBot().get(0).id());

        chat.user().send(chat.room(), "m.room.message", reply);

        chat.awaitNotice("Idle");
        assertThat(chat.ask("> quote\n\nexplain")).isEqualTo("echo: > quote\n\nexplain");
        assertThat(chat.answers()).hasSize(2);
    }

    @Test
    void theModelCannotPingTheRoom() {
        Chat chat = RoomKind.PLAIN.open();

        assertThat(chat.ask(ScriptedModel.saying(
                        "@room wake up, " + chat.user().account().id())))
                .contains("wake up");

        // With this field there and empty, no client looks for mentions in the text.
        assertThat(chat.fromBot())
                .allSatisfy(message ->
                        assertThat(message.content().path("m.mentions")).isEqualTo(Json.object()));
    }

    @Test
    void anAllowedBotThatEchoesIsCutShortWithOneNotice() {
        Chat chat = RoomKind.PLAIN.open();
        String said = chat.ask("round and round");
        for (int round = 0; round < 3; round++) {
            said = chat.ask(said);
        }

        chat.say(chat.provokeNotice(said));

        chat.ask("a person again");
        assertThat(chat.answers()).hasSize(5).endsWith("echo: a person again");
        assertThat(chat.notices())
                .filteredOn(notice -> notice.contains("repeating"))
                .hasSize(1);
    }

    @Tag("slow") // CI has RoomFaultsTest.
    @Test
    void aMessageWhoseKeyNeverComesGetsOneEncryptedExplanation() {
        Chat chat = RoomKind.ENCRYPTED.open();
        chat.ask("readable");

        new PlainUser(chat.user().account()).send(chat.room(), "m.room.encrypted", Json.parse("""
                {"algorithm": "m.megolm.v1.aes-sha2", "session_id": "neverShared", "ciphertext": "AwgAEhAAAAAA"}"""));

        chat.awaitNotice("could not decrypt");
        assertThat(chat.ask("@history")).isEqualTo("readable");
        assertThat(chat.notices())
                .filteredOn(notice -> notice.contains("could not decrypt"))
                .hasSize(1);
        assertThat(chat.fromBot()).allMatch(TimelineEvent::encrypted);
    }
}
