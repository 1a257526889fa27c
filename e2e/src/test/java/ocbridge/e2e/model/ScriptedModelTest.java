package ocbridge.e2e.model;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.concurrent.CompletableFuture;
import ocbridge.e2e.rig.Http;
import ocbridge.e2e.rig.Json;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScriptedModelTest {
    private static final String SHELL_TOOL = """
            [{"function": {"name": "bash", "parameters": {"properties": {"command": {}}}}}]""";

    private final ScriptedModel model = ScriptedModel.start();
    private final Http http = new Http(model.url());

    @AfterEach
    void stop() {
        model.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            hello;                    echo: hello
            mail@history.example;     echo: mail@history.example
            someone: @history;        (no history)
            @sleep 0.01;              echo: @sleep 0.01
            @slow 0.3;                word1 word2 word3
            @long 12;                 line 00001 a
            @say64 w6l0w6k=;          été
            @think;                   thought about it
            @empty;                   ''
            @bash ls;                 Running it.
            @question;                tool unavailable: question
            @together ls;             bad directive: not a tool call: ls
            """)
    void followsTheDirective(String prompt, String answer) {
        assertThat(message(prompt).path("content").asText()).isEqualTo(answer);
    }

    @Test
    void recallsEarlierPromptsWithoutWhatOpenCodeAdded() {
        JsonNode answer = message("one <system-reminder>added</system-reminder>", "two", "@history");

        assertThat(answer.path("content").asText()).isEqualTo("one | two");
    }

    @Test
    void callsToolsTogetherWithOnlyTheArgumentsThatTheyDeclare() {
        JsonNode calls = message("@together @bash echo a @bash echo b").path("tool_calls");

        assertThat(calls.findValuesAsText("arguments"))
                .containsExactly("{\"command\":\"echo a\"}", "{\"command\":\"echo b\"}");
    }

    @Test
    void failsAsOftenAsItIsTold() {
        assertThat(complete("@fail 503 2").status()).isEqualTo(503);
        assertThat(complete("@fail 503 2").status()).isEqualTo(503);
        assertThat(complete("@fail 503 2").status()).isEqualTo(200);
    }

    @Test
    void logsAHeldCallAsUnfinishedUntilItIsReleased() {
        CompletableFuture<JsonNode> answer = CompletableFuture.supplyAsync(() -> message("@hold door"));
        model.awaitRun("door");
        assertThat(http.get("/log").ok().at("/0/finished_at").isNull()).isTrue();

        model.release("door");

        assertThat(answer.join().path("content").asText()).isEqualTo("echo: @hold door");
        assertThat(http.get("/log").ok().at("/0/finished_at").isNumber()).isTrue();
    }

    private JsonNode message(String... prompts) {
        return complete(prompts).ok().at("/choices/0/message");
    }

    private Http.Response complete(String... prompts) {
        ObjectNode request = Json.object().set("tools", Json.parse(SHELL_TOOL));
        ArrayNode messages = request.putArray("messages");
        for (String prompt : prompts) {
            messages.addObject().put("role", "user").put("content", prompt);
        }
        return http.post("/v1/chat/completions", request);
    }
}
