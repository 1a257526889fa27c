package ocbridge.common.agent.opencode.v2;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Set;
import ocbridge.common.agent.Attachment;
import ocbridge.common.agent.MessageId;
import ocbridge.common.agent.Reply;
import ocbridge.common.agent.Session;
import ocbridge.common.agent.SessionSetup;
import ocbridge.common.agent.Steering;
import ocbridge.common.agent.opencode.wire.OpenCodeHttp;

/** A steer waits in the session's inbox, and becomes a message when a step takes it. */
record V2Steering(OpenCodeHttp wire, V2History history, V2Adapter adapter) implements Steering {

    /** A prompt that is still in the inbox would be overtaken. */
    @Override
    public boolean hasBegun(Session session, MessageId prompt) {
        return wire.call("/api/session/{}/message/{}", session.id().value(), prompt.value())
                .find()
                .isPresent();
    }

    @Override
    public boolean tighten(Session session, SessionSetup setup) {
        adapter.applyRules(session, setup);
        return true;
    }

    @Override
    public void steer(Session session, SessionSetup setup, MessageId id, String prompt, List<Attachment> attachments) {
        adapter.forgetAnswered(session);
        wire.call("/api/session/{}/prompt", session.id().value())
                .post(V2Adapter.promptBody(id, prompt, attachments)
                        .put("delivery", "steer")
                        .put("resume", false));
    }

    @Override
    public SteeredReply readSteered(Session session, MessageId prompt, Set<MessageId> steers) {
        List<JsonNode> rows = history.from(session, prompt).orElse(List.of());
        Reply reply = rows.isEmpty() ? Reply.none(Reply.Stage.UNSEEN, prompt) : V2Replies.of(rows, steers);
        return SteeredReply.of(reply, rows.stream().map(V2Replies::idOf).toList(), steers);
    }

    @Override
    public boolean withdraw(Session session, MessageId steer) {
        boolean waiting = adapter.waitingPrompts(session).map(V2Replies::idOf).anyMatch(steer::equals);
        if (waiting) {
            wire.call("/api/session/{}/inbox/{}", session.id().value(), steer.value())
                    .exchange("DELETE", null)
                    .json();
        }
        return waiting;
    }
}
