package ocbridge.common.agent.opencode.wire;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import ocbridge.common.agent.MessageId;
import ocbridge.common.agent.ModelRef;
import ocbridge.common.agent.Reply;
import ocbridge.common.agent.Usage;
import ocbridge.common.failure.Failure;

/** Sums up the assistant messages of one turn. There is one for each model call. */
public final class ReplyBuilder {
    private final List<String> texts = new ArrayList<>();
    private Usage usage = Usage.NONE;

    /** @param info holds {@code tokens} and {@code cost} */
    public void add(JsonNode info, JsonNode parts) {
        texts.addAll(MessageParts.texts(parts));
        int reasoning = (int) MessageParts.ofType(parts, "reasoning").count();
        int tools = (int) MessageParts.ofType(parts, "tool").count();

        Optional<ModelRef> model = ModelRef.parse(
                info.path("providerID").asText(info.at("/model/providerID").asText()) + "/"
                        + info.path("modelID").asText(info.at("/model/id").asText()));
        usage = usage.plus(new Usage(tokens(info), info.path("cost").asDouble(), reasoning, tools, model.orElse(null)));
    }

    /** All that one model call read and wrote. */
    public static long tokens(JsonNode info) {
        return Stream.of("/input", "/output", "/reasoning", "/cache/read", "/cache/write")
                .mapToLong(pointer -> info.path("tokens").at(pointer).asLong())
                .sum();
    }

    public Reply build(Reply.Verdict verdict, MessageId lastMessage, int backgroundJobs) {
        String answer = MessageParts.withoutReasoning(texts);
        // A model that only reasoned has often answered there.
        boolean onlyReasoned = answer.isEmpty() && verdict == Reply.Stage.ANSWERED;
        return new Reply(
                verdict, onlyReasoned ? String.join("\n\n", texts) : answer, usage, lastMessage, backgroundJobs);
    }

    /** The verdict on a last answer that is complete, by why the model stopped. */
    public static Reply.Verdict finished(String finish) {
        return Set.of("length", "content-filter").contains(finish)
                ? new Reply.Failed(Failure.Kind.CUT_SHORT, "")
                : Reply.Stage.ANSWERED;
    }

    /** The provider's status and message, and never its response body. */
    public static Reply.Failed providerFailure(JsonNode status, String message) {
        return new Reply.Failed(
                Failure.Kind.AGENT_FAILED, status.isNumber() ? "HTTP " + status.asInt() + ", " + message : message);
    }
}
