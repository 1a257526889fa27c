package ocbridge.common.turtle;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;

/** What an order asks for. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
@JsonSubTypes({
    @JsonSubTypes.Type(value = Task.Look.class, name = "state"),
    @JsonSubTypes.Type(value = Task.Act.class, name = "act"),
    @JsonSubTypes.Type(value = Task.Run.class, name = "run")
})
sealed interface Task {
    int MAX_STEPS = 100;
    int MAX_PROGRAM = 16_000;

    record Look() implements Task {}

    record Act(List<Step> steps) implements Task {
        /** @throws IllegalArgumentException with a sentence for the model, as does the next */
        static Act read(JsonNode steps) {
            if (!steps.isArray() || steps.isEmpty() || steps.size() > MAX_STEPS) {
                throw new IllegalArgumentException("steps is a list of 1 to %d objects.".formatted(MAX_STEPS));
            }
            return new Act(steps.valueStream().map(Step::read).toList());
        }
    }

    /** @param approve whether the player at the turtle is to approve it */
    record Run(String program, boolean approve) implements Task {
        static Run read(JsonNode program, boolean approve) {
            if (!program.isTextual()
                    || program.asText().isBlank()
                    || program.asText().length() > MAX_PROGRAM) {
                throw new IllegalArgumentException(
                        "program is Lua source of 1 to %d characters.".formatted(MAX_PROGRAM));
            }
            String source = program.asText().replace("\r\n", "\n");
            // The turtle would turn a curly quote into a straight one, and so run other code than was approved.
            if (!source.matches("[\\n\\t -~\\xA0-\\xFF]*+")) {
                throw new IllegalArgumentException(
                        "program may hold only Latin-1 characters. Use straight quotes and plain dashes.");
            }
            return new Run(source, approve);
        }
    }
}
