package ocbridge.e2e;

import com.fasterxml.jackson.databind.node.ObjectNode;
import ocbridge.common.agent.MessageId;
import ocbridge.common.agent.Session;
import ocbridge.common.failure.Failure;
import ocbridge.e2e.rig.Json;
import ocbridge.e2e.server.OpenCodeRelease;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class OpenCodeOldestContractIT extends OpenCodeContract {
    OpenCodeOldestContractIT() {
        super(OpenCodeRelease.V1_OLDEST);
    }

    @Test
    void aSessionWithAnIdThatWouldBeAnsweredWithoutEndCountsAsLost() {
        Session session = usedSession();
        ObjectNode message =
                Json.object().put("messageID", MessageId.generate().value()).put("noReply", true);
        message.putArray("parts").addObject().put("type", "text").put("text", "sent by the first release");
        server.api()
                .post("/session/" + session.id().value() + "/message", message)
                .ok();

        assertFails(() -> openCode.prepare(session, SETUP), Failure.Kind.SESSION_GONE);
    }
}
