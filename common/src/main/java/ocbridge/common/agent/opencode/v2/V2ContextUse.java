package ocbridge.common.agent.opencode.v2;

import com.fasterxml.jackson.databind.JsonNode;
import ocbridge.common.agent.ContextUse;
import ocbridge.common.agent.Session;
import ocbridge.common.agent.opencode.wire.OpenCodeHttp;
import ocbridge.common.agent.opencode.wire.ReplyBuilder;

record V2ContextUse(OpenCodeHttp wire, V2History history) implements ContextUse {
    /** The latest answers may be unfinished, and have no count yet. */
    private static final int ANSWERS_READ = 3;

    @Override
    public Tokens contextOf(Session session) {
        return history.newestFirst(session, "assistant", ANSWERS_READ)
                .limit(ANSWERS_READ)
                .filter(answer -> ReplyBuilder.tokens(answer) > 0)
                .findFirst()
                .map(answer -> new Tokens(ReplyBuilder.tokens(answer), sizeOf(answer.path("model"), session)))
                .orElse(Tokens.NONE);
    }

    private long sizeOf(JsonNode used, Session session) {
        return V2Projects.list(wire, "/api/model", session.directory())
                .valueStream()
                .filter(model -> model.path("id").equals(used.path("id"))
                        && model.path("providerID").equals(used.path("providerID")))
                .mapToLong(model -> model.at("/limit/context").asLong())
                .findFirst()
                .orElse(0);
    }
}
