package ocbridge.common.agent.opencode.v1;

import com.fasterxml.jackson.databind.JsonNode;
import ocbridge.common.agent.ContextUse;
import ocbridge.common.agent.Session;
import ocbridge.common.agent.opencode.wire.ReplyBuilder;

record V1ContextUse(V1History history, V1Instances instances) implements ContextUse {
    /** The latest answer may be unfinished, and have no count yet. */
    private static final int MESSAGES_READ = 5;

    @Override
    public Tokens contextOf(Session session) {
        return history.newestFirst(session, MESSAGES_READ)
                .limit(MESSAGES_READ)
                .map(message -> message.path("info"))
                .filter(answer -> ReplyBuilder.tokens(answer) > 0)
                .findFirst()
                .map(answer -> new Tokens(ReplyBuilder.tokens(answer), sizeOf(answer, session)))
                .orElse(Tokens.NONE);
    }

    private long sizeOf(JsonNode answer, Session session) {
        return instances
                .list("/config/providers", session.directory())
                .path("providers")
                .valueStream()
                .filter(provider -> provider.path("id").equals(answer.path("providerID")))
                .mapToLong(provider -> provider.path("models")
                        .path(answer.path("modelID").asText())
                        .at("/limit/context")
                        .asLong())
                .findFirst()
                .orElse(0);
    }
}
