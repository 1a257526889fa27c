package ocbridge.common.agent.acp.profile;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import ocbridge.common.agent.Ask;

/** Qwen Code asks its questions as a permission, and takes the answers beside the outcome. */
record QuestionRequest(PermissionRequest permission) implements AcpRequest {
    /** From {@code _meta}, which the model cannot write: answering allows the call. */
    static Optional<Ask> questions(JsonNode call) {
        JsonNode asked = call.at("/_meta/qwenQuestions");
        List<Ask.Question> questions = IntStream.range(0, asked.size())
                .mapToObj(index -> question(index, asked.path(index)))
                .toList();
        return questions.isEmpty() ? Optional.empty() : Optional.of(new Ask.Questions(questions));
    }

    private static Ask.Question question(int index, JsonNode question) {
        List<Ask.Option> options = question.path("options")
                .valueStream()
                .map(option -> new Ask.Option(
                        option.path("label").asText(),
                        option.path("label").asText(),
                        option.path("description").asText()))
                .toList();
        return new Ask.Question(
                Integer.toString(index),
                question.path("question").asText(),
                options,
                question.path("multiSelect").asBoolean());
    }

    @Override
    public Optional<Ask> ask() {
        return permission.ask();
    }

    @Override
    public JsonNode approved(List<List<String>> answers) {
        ObjectNode result = permission.approved(answers);
        ObjectNode byIndex = result.putObject("answers");
        for (int i = 0; i < answers.size(); i++) {
            byIndex.put(Integer.toString(i), String.join(", ", answers.get(i)));
        }
        return result;
    }

    @Override
    public JsonNode denied(String reason) {
        return reason.isEmpty() ? permission.denied(reason) : approved(List.of(List.of(AcpRequest.declining(reason))));
    }

    @Override
    public JsonNode cancelled() {
        return permission.cancelled();
    }
}
