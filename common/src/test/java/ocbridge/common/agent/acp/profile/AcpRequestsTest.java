package ocbridge.common.agent.acp.profile;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import ocbridge.common.agent.Ask;
import ocbridge.common.agent.Session;
import ocbridge.common.agent.SessionId;
import ocbridge.common.agent.ToolPolicy;
import ocbridge.common.text.Json;
import org.junit.jupiter.api.Test;

class AcpRequestsTest {
    private static final Session SESSION = new Session(new SessionId("one"), "/project");
    private static final ToolPolicy ASK = new ToolPolicy.AskFirst();
    private static final String CALL = "{\"toolCallId\": \"c\"}";
    private static final String OPTIONS = """
            [{"kind": "allow_always", "optionId": "ever"}, {"kind": "allow_once", "optionId": "yes"},
             {"kind": "reject_always", "optionId": "never"}, {"kind": "reject_once", "optionId": "no"}]""";
    private static final String COLOUR = """
            {"q": {"type": "string", "oneOf": [{"const": "red", "title": "Red"}]}, "q_custom": {"type": "string"}}""";

    private final List<SessionId> endedByDenial = new ArrayList<>();
    private final AcpRequests requests = new AcpRequests(new AcpRequests.Listener() {
        @Override
        public void changed(SessionId session) {}

        @Override
        public void denied(SessionId session) {
            endedByDenial.add(session);
        }
    });

    @Test
    void aPermissionShowsWhatEarlierUpdatesSaidAndIsAllowedOnceByItsOwnSession() {
        requests.observe(SESSION.id(), Json.read("""
                {"sessionUpdate": "tool_call", "toolCallId": "c", "kind": "execute", "rawInput": {"command": "make"}}"""));
        CompletableFuture<JsonNode> response = permission(ASK, CALL, OPTIONS);
        String id = id();
        assertThat(((Ask.Permission) asked()).subject()).isEqualTo("make");

        assertThat(requests.allow(new Session(new SessionId("other"), "/project"), id))
                .isFalse();
        assertThat(requests.allow(SESSION, id)).isTrue();
        assertThat(requests.allow(SESSION, id)).isFalse();
        assertThat(at(response, "/outcome/optionId")).isEqualTo("yes");
    }

    @Test
    void onlyADenialWithNoReasonEndsTheTurn() {
        CompletableFuture<JsonNode> response = permission(ASK, CALL, OPTIONS);
        requests.deny(SESSION, id(), asked(), "not now");
        assertThat(at(response, "/outcome/optionId")).isEqualTo("no");
        assertThat(endedByDenial).isEmpty();

        response = permission(ASK, CALL, OPTIONS);
        requests.deny(SESSION, id(), asked(), "");
        assertThat(at(response, "/outcome/optionId")).isEqualTo("no");
        assertThat(endedByDenial).containsExactly(SESSION.id());
    }

    @Test
    void whatThePolicyForbidsOrTheAgentWouldRememberIsRefusedUnseen() {
        String onlyAlways = "[{\"kind\": \"allow_always\", \"optionId\": \"ever\"}]";

        assertThat(at(permission(new ToolPolicy.NoTools(), CALL, OPTIONS), "/outcome/optionId"))
                .isEqualTo("no");
        assertThat(at(permission(ASK, CALL, onlyAlways), "/outcome/outcome")).isEqualTo("cancelled");
        assertThat(requests.list("/project")).isEmpty();
    }

    @Test
    void theEndOfATurnCancelsItsRequests() {
        CompletableFuture<JsonNode> permission = permission(ASK, CALL, OPTIONS);
        CompletableFuture<JsonNode> form = form(COLOUR);

        requests.cancel(SESSION.id());

        assertThat(at(permission, "/outcome/outcome")).isEqualTo("cancelled");
        assertThat(at(form, "/action")).isEqualTo("cancel");
        assertThat(requests.list("/project")).isEmpty();
    }

    @Test
    void aFormsChoiceAndItsFreeTextAreOneQuestion() {
        CompletableFuture<JsonNode> response = form(COLOUR);
        assertThat(asked())
                .isEqualTo(new Ask.Questions(
                        List.of(new Ask.Question("q", "Which?", List.of(new Ask.Option("red", "Red", "")), false))));
        answer("red");
        assertThat(at(response, "/content/q")).isEqualTo("red");

        response = form(COLOUR);
        answer("mauve");
        assertThat(at(response, "/content/q_custom")).isEqualTo("mauve");
    }

    @Test
    void anAnswerTakesItsFieldsTypeOrTheFormIsDeclined() {
        String number = "{\"n\": {\"type\": \"number\"}}";
        CompletableFuture<JsonNode> response = form(number);
        answer("1,5");
        assertThat(response.join().at("/content/n").doubleValue()).isEqualTo(1.5);

        response = form(number);
        answer("a few");
        assertThat(at(response, "/action")).isEqualTo("decline");
    }

    @Test
    void qwensQuestionIsAnsweredBesideItsPermission() {
        CompletableFuture<JsonNode> response = permission(ASK, """
                {"toolCallId": "c", "_meta": {"qwenQuestions": [{"question": "Which?", "options": [{"label": "Red"}]}]}}""", OPTIONS);

        answer("Red");

        assertThat(at(response, "/outcome/optionId")).isEqualTo("yes");
        assertThat(at(response, "/answers/0")).isEqualTo("Red");
    }

    private CompletableFuture<JsonNode> permission(ToolPolicy policy, String call, String options) {
        return requests.permission(
                SESSION, policy, Json.read("{\"toolCall\": " + call + ", \"options\": " + options + "}"));
    }

    private CompletableFuture<JsonNode> form(String fields) {
        return requests.elicitation(
                SESSION, Json.read("{\"message\": \"Which?\", \"requestedSchema\": {\"properties\": " + fields + "}}"));
    }

    private void answer(String text) {
        requests.answer(SESSION, id(), (Ask.Questions) asked(), List.of(List.of(text)));
    }

    private String id() {
        return requests.list("/project").get(0).id();
    }

    private Ask asked() {
        return requests.list("/project").get(0).ask().get().orElseThrow();
    }

    private static String at(CompletableFuture<JsonNode> response, String pointer) {
        assertThat(response).isCompleted();
        return response.join().at(pointer).asText();
    }
}
