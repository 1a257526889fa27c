package ocbridge.common.agent.opencode.v1;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import ocbridge.common.agent.MessageId;
import ocbridge.common.agent.Reply;
import ocbridge.common.agent.opencode.wire.MessageParts;
import ocbridge.common.agent.opencode.wire.ReplyBuilder;
import ocbridge.common.failure.Failure;
import ocbridge.common.text.Json;

/** Finds one turn among v1's messages, in which each answer names its prompt. */
final class V1Replies {
    // A refusal that carries a reason goes on after these words, and so does the turn.
    private static final Pattern REFUSED_BY_USER =
            Pattern.compile("The user (rejected permission.* tool call\\.|dismissed this question)");

    private V1Replies() {}

    /** @param messages starts with the prompt */
    static Reply of(List<JsonNode> messages) {
        return of(messages, Set.of());
    }

    /** @param steers join the turn before its first step too */
    static Reply of(List<JsonNode> messages, Set<MessageId> steers) {
        ReplyBuilder reply = new ReplyBuilder();
        JsonNode last = messages.get(0);
        JsonNode answer = Json.MAPPER.missingNode();
        Set<String> prompts = new HashSet<>(Set.of(idOf(last).value()));
        for (JsonNode message : messages.subList(1, messages.size())) {
            JsonNode info = message.path("info");
            if (isFromUser(message)) {
                boolean steersFirstStep = answer.isMissingNode() && steers.contains(idOf(message));
                if (!steersFirstStep && !continuesTurn(message, last, answer)) {
                    break;
                }
                prompts.add(idOf(message).value());
                last = message;
            } else if (prompts.contains(info.path("parentID").asText())) {
                last = message;
                reply.add(info, isAnswer(message) ? message.path("parts") : Json.MAPPER.missingNode());
                if (isAnswer(message) || info.has("error")) {
                    answer = message;
                }
            }
        }
        return reply.build(verdict(answer), idOf(last), 0);
    }

    static Optional<Reply> ofCommand(List<JsonNode> messages) {
        List<JsonNode> turn =
                messages.stream().dropWhile(message -> !isFromUser(message)).toList();
        return turn.isEmpty() ? Optional.empty() : Optional.of(of(turn));
    }

    static Optional<Reply> ofCompaction(List<JsonNode> messages) {
        return messages.stream()
                .filter(message -> !isFromUser(message) && !isAnswer(message))
                .findFirst()
                .map(summary -> {
                    ReplyBuilder reply = new ReplyBuilder();
                    reply.add(summary.path("info"), Json.MAPPER.missingNode());
                    return reply.build(verdict(summary), idOf(summary), 0);
                });
    }

    static boolean isFromUser(JsonNode message) {
        return message.at("/info/role").asText().equals("user");
    }

    /** Compacting in mid-turn adds user messages of its own, and a prompt from elsewhere joins between two steps. */
    private static boolean continuesTurn(JsonNode prompt, JsonNode previous, JsonNode answer) {
        boolean compacts = MessageParts.ofType(prompt.path("parts"), "compaction")
                .anyMatch(part -> part.path("auto").asBoolean());
        boolean resumes = previous.at("/info/summary").asBoolean();
        return compacts || resumes || (finish(answer).equals("tool-calls") && verdict(answer) == Reply.Stage.OPEN);
    }

    private static Reply.Verdict verdict(JsonNode answer) {
        if (answer.isMissingNode()) {
            return Reply.Stage.STARTING;
        }
        JsonNode error = answer.at("/info/error");
        if (error.path("name").asText().equals("MessageAbortedError")) {
            return Reply.Stage.INTERRUPTED;
        }
        if (error.isObject()) {
            return ReplyBuilder.providerFailure(
                    error.at("/data/statusCode"),
                    error.at("/data/message").asText(error.path("name").asText()));
        }
        if (!answer.at("/info/time/completed").isNumber() || finish(answer).isEmpty()) {
            return Reply.Stage.OPEN;
        }
        if (MessageParts.ofType(answer.path("parts"), "tool")
                .anyMatch(call -> REFUSED_BY_USER
                        .matcher(call.at("/state/error").asText())
                        .matches())) {
            return new Reply.Failed(Failure.Kind.TOOL_DENIED, "");
        }
        return finish(answer).equals("tool-calls") ? Reply.Stage.OPEN : ReplyBuilder.finished(finish(answer));
    }

    /** A compaction's summary is an assistant message too, but is not said to the user. */
    static boolean isAnswer(JsonNode message) {
        return message.at("/info/role").asText().equals("assistant")
                && !message.at("/info/summary").asBoolean();
    }

    static MessageId idOf(JsonNode message) {
        return new MessageId(message.at("/info/id").asText());
    }

    private static String finish(JsonNode answer) {
        return answer.at("/info/finish").asText();
    }
}
