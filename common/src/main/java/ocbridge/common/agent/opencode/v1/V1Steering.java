package ocbridge.common.agent.opencode.v1;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import ocbridge.common.agent.Attachment;
import ocbridge.common.agent.MessageId;
import ocbridge.common.agent.Reply;
import ocbridge.common.agent.Session;
import ocbridge.common.agent.SessionSetup;
import ocbridge.common.agent.Steering;
import ocbridge.common.agent.opencode.wire.OpenCodeHttp;

/** A running turn reads the session's messages again before each step, so a steer is only stored. */
record V1Steering(OpenCodeHttp wire, V1History history, V1Adapter adapter) implements Steering {

    @Override
    public boolean hasBegun(Session session, MessageId prompt) {
        return isStored(session, prompt);
    }

    @Override
    public void steer(Session session, SessionSetup setup, MessageId id, String prompt, List<Attachment> attachments) {
        if (!isStored(session, id)) {
            wire.call("/session/{}/message", session.id().value())
                    .post(adapter.promptBody(setup, id, prompt, attachments).put("noReply", true));
        }
    }

    @Override
    public SteeredReply readSteered(Session session, MessageId prompt, Set<MessageId> steers) {
        List<JsonNode> messages = asTaken(history.from(session, prompt).orElse(List.of()), steers);
        // With no answer at all, the adapter looks for the cause.
        Reply reply = messages.size() < 2 ? adapter.read(session, prompt) : V1Replies.of(messages, steers);
        return SteeredReply.of(reply, messages.stream().map(V1Replies::idOf).toList(), steers);
    }

    /**
     * A step that was already beginning is stored after a steer that it never saw. So each steer moves to just before
     * the first answer to it or to a later prompt, and is left out if there is none.
     */
    static List<JsonNode> asTaken(List<JsonNode> stored, Set<MessageId> steers) {
        List<MessageId> ids = stored.stream().map(V1Replies::idOf).toList();
        List<JsonNode> taken = new ArrayList<>();
        List<JsonNode> waiting = new ArrayList<>();
        for (JsonNode message : stored) {
            if (steers.contains(V1Replies.idOf(message))) {
                waiting.add(message);
                continue;
            }
            int parent = ids.indexOf(new MessageId(message.at("/info/parentID").asText()));
            while (!waiting.isEmpty() && ids.indexOf(V1Replies.idOf(waiting.get(0))) <= parent) {
                taken.add(waiting.remove(0));
            }
            taken.add(message);
        }
        return taken;
    }

    @Override
    public boolean withdraw(Session session, MessageId steer) {
        boolean stored = isStored(session, steer);
        if (stored) {
            message(session, steer).exchange("DELETE", null).json();
        }
        return stored;
    }

    private boolean isStored(Session session, MessageId id) {
        return message(session, id).find().isPresent();
    }

    private OpenCodeHttp.Call message(Session session, MessageId id) {
        return wire.call("/session/{}/message/{}", session.id().value(), id.value());
    }
}
