package ocbridge.common.agent.opencode.v1;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Set;
import ocbridge.common.agent.MessageId;
import ocbridge.common.agent.Steering.SteeredReply;
import ocbridge.common.text.Json;
import org.junit.jupiter.api.Test;

/** The orders of messages that a real server gives only in a race. */
class V1SteeringTest {
    private static final Set<MessageId> STEERS = Set.of(new MessageId("steer"));

    @Test
    void aStepThatWasStoredAfterASteerAndNeverSawItStaysInTheTurn() {
        SteeredReply missed = read(user("prompt"), user("steer"), answer("first", "prompt"));
        assertThat(missed.reply().text()).isEqualTo("first");
        assertThat(missed.joined()).isEmpty();
        assertThat(missed.following()).isEmpty();

        SteeredReply followed =
                read(user("prompt"), user("steer"), answer("first", "prompt"), answer("second", "steer"));
        assertThat(followed.reply().text()).isEqualTo("first");
        assertThat(followed.following()).isEqualTo(STEERS);
    }

    @Test
    void aSteerBeforeTheFirstStepJoinsTheTurn() {
        SteeredReply read = read(user("prompt"), user("steer"), answer("both", "steer"));
        assertThat(read.reply().text()).isEqualTo("both");
        assertThat(read.joined()).isEqualTo(STEERS);
    }

    private static SteeredReply read(JsonNode... stored) {
        List<JsonNode> messages = V1Steering.asTaken(List.of(stored), STEERS);
        return SteeredReply.of(
                V1Replies.of(messages, STEERS),
                messages.stream().map(V1Replies::idOf).toList(),
                STEERS);
    }

    private static JsonNode user(String id) {
        return Json.object().set("info", Json.object().put("id", id).put("role", "user"));
    }

    private static JsonNode answer(String text, String parent) {
        ObjectNode message = Json.object();
        message.putObject("info")
                .put("id", text)
                .put("role", "assistant")
                .put("parentID", parent)
                .put("finish", "stop")
                .putObject("time")
                .put("completed", 1);
        message.putArray("parts").addObject().put("type", "text").put("text", text);
        return message;
    }
}
