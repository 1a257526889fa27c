package ocbridge.common.agent.opencode.v1;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import ocbridge.common.agent.BackgroundTurns;
import ocbridge.common.agent.MessageId;
import ocbridge.common.agent.Session;
import ocbridge.common.agent.Unprompted;
import ocbridge.common.agent.opencode.wire.MessageParts;

/** v1 starts no turn by itself, so it has only those that were typed into its terminal. */
record V1DeskTurns(V1History history) implements BackgroundTurns {
    @Override
    public Unprompted findUnprompted(Session session, MessageId after) {
        return history.from(session, after)
                .map(messages ->
                        laterTurns(messages).flatMap(V1DeskTurns::promptOf).findFirst())
                .orElseGet(() -> latestPrompt(session))
                .orElse(new Unprompted(false, after));
    }

    @Override
    public Optional<Unprompted> latestPrompt(Session session) {
        return history.newestFirst(session).flatMap(V1DeskTurns::promptOf).findFirst();
    }

    private static Stream<JsonNode> laterTurns(List<JsonNode> messages) {
        JsonNode first = messages.get(0);
        MessageId last = V1Replies.isFromUser(first) ? V1Replies.of(messages).lastMessage() : V1Replies.idOf(first);
        return messages.stream()
                .dropWhile(message -> !V1Replies.idOf(message).equals(last))
                .skip(1);
    }

    /** A compaction and a shell command add user messages too, with no text that a person wrote. */
    static Stream<Unprompted> promptOf(JsonNode message) {
        List<String> typed = MessageParts.ofType(message.path("parts"), "text")
                .filter(part -> !part.path("synthetic").asBoolean())
                .map(part -> part.path("text").asText())
                .toList();
        return V1Replies.isFromUser(message) && !typed.isEmpty()
                ? Stream.of(new Unprompted(true, V1Replies.idOf(message), String.join("\n", typed)))
                : Stream.empty();
    }
}
