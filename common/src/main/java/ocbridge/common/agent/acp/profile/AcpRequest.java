package ocbridge.common.agent.acp.profile;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Optional;
import ocbridge.common.agent.Ask;

/** One request of the agent's: what it asks, and the result that carries each decision back. */
sealed interface AcpRequest permits PermissionRequest, QuestionRequest, Elicitation {
    /** Empty if it must be refused without being shown. */
    Optional<Ask> ask();

    /** @param answers one for each question; none for a permission */
    JsonNode approved(List<List<String>> answers);

    JsonNode denied(String reason);

    JsonNode cancelled();

    /** A refusal has no field for its reason, but an answer in free text can carry it. */
    static String declining(String reason) {
        return "The user declined to answer: " + reason;
    }
}
