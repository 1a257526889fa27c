package ocbridge.matrix.room;

import static org.assertj.core.api.Assertions.assertThat;

import ocbridge.common.text.Json;
import ocbridge.matrix.client.EventId;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MessageTest {
    @Test
    void anEditNamesItsOriginalAndIsNotANewPrompt() {
        assertThat(Message.of(Json.read("""
                {"msgtype": "m.text", "body": "* fixed", "m.new_content": {"msgtype": "m.text", "body": "fixed"},
                 "m.relates_to": {"rel_type": "m.replace", "event_id": "$first"}}"""))).isEqualTo(new Message.Edit(new EventId("$first"), "fixed"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{}",
                "{\"msgtype\":\"m.notice\",\"body\":\"hi\"}",
                "{\"msgtype\":\"m.text\",\"body\":\" \"}",
                "{\"msgtype\":\"m.text\",\"body\":5}",
                "{\"msgtype\":\"m.key.verification.request\",\"body\":\"verify\"}",
                "{\"msgtype\":\"m.text\",\"body\":\"* hi\",\"m.relates_to\":{\"rel_type\":\"m.replace\"}}"
            })
    void noticesAndEventsWithNothingToRunAreIgnored(String content) {
        assertThat(Message.of(Json.read(content))).isEqualTo(new Message.Ignored());
    }

    @Test
    void aPictureIsAFileAndNotText() {
        assertThat(Message.of(Json.object().put("msgtype", "m.image").put("body", "cat.png")))
                .isEqualTo(new Message.File(""));
    }

    @Test
    void aReplyLosesTheQuoteThatItsClientAdded() {
        assertThat(reply("> <@bot:hs> done\n> and more\n\n!status")).isEqualTo(new Message.Text("!status"));
        assertThat(reply("> <@bot:hs> done\n\n> mine\n\nexplain")).isEqualTo(new Message.Text("> mine\n\nexplain"));
    }

    @Test
    void aQuoteThatTheUserTypedIsKept() {
        String body = "> quote\n\nexplain";
        assertThat(Message.of(Json.object().put("msgtype", "m.text").put("body", body)))
                .isEqualTo(new Message.Text(body));
        assertThat(reply(body)).isEqualTo(new Message.Text(body));
    }

    @Test
    void aTypedQuoteOfMarkupIsNotTakenForASender() {
        assertThat(reply("> <div> is unclosed\n\nwhy?")).isEqualTo(new Message.Text("> <div> is unclosed\n\nwhy?"));
    }

    private static Message reply(String body) {
        var content = Json.object().put("msgtype", "m.text").put("body", body);
        content.putObject("m.relates_to").putObject("m.in_reply_to").put("event_id", "$answered");
        return Message.of(content);
    }
}
