package ocbridge.e2e.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import ocbridge.e2e.rig.Http;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class DialectTest {
    private final ScriptedModel model = ScriptedModel.start();

    /** A request with a shell on offer, whose history is {@code prompt} and then perhaps {@code toolRun}. */
    record Sample(String path, String request, String prompt, String toolRun) {}

    static Stream<Sample> samples() {
        return Stream.of(
                new Sample("/v1/messages?beta=true", """
                        {"stream": true, "messages": [%s],
                         "tools": [{"name": "Bash", "input_schema": {"properties": {"command": {}}}}]}""", """
                        {"role": "user", "content": [{"type": "text", "text": "%s"}]}""", """
                        {"role": "assistant", "content": [{"type": "tool_use"}]},
                        {"role": "user", "content": [{"type": "tool_result", "content": "a.txt"}]}"""),
                new Sample("/v1/responses", """
                        {"input": [%s], "tools": [{"name": "exec_command", "parameters": {"properties": {"cmd": {}}}}]}""", """
                        {"type": "message", "role": "user", "content": [{"type": "input_text", "text": "%s"}]}""", """
                        {"type": "function_call"}, {"type": "function_call_output", "output": "a.txt"}"""),
                new Sample("/v1beta/models/any:streamGenerateContent?alt=sse", """
                        {"contents": [%s], "tools": [{"functionDeclarations": [
                          {"name": "run_shell_command", "parametersJsonSchema": {"properties": {"command": {}}}}]}]}""", """
                        {"role": "user", "parts": [{"text": "%s"}]}""", """
                        {"role": "model", "parts": [{"functionCall": {}}]},
                        {"role": "user", "parts": [{"functionResponse": {"response": {"output": "a.txt"}}}]}"""));
    }

    @AfterEach
    void stop() {
        model.close();
    }

    @ParameterizedTest
    @MethodSource("samples")
    void streamsReasoningBeforeTheAnswer(Sample sample) {
        assertThat(send(sample, sample.prompt().formatted("@think")))
                .containsSubsequence("data: ", "Let me think.", "thought about it");
    }

    @ParameterizedTest
    @MethodSource("samples")
    void callsTheShellAndTakesItsResultForNoNewPrompt(Sample sample) {
        String prompt = sample.prompt().formatted("@bash ls -l");

        assertThat(send(sample, prompt)).containsSubsequence("Running it.", "ls -l");
        assertThat(send(sample, prompt + "," + sample.toolRun())).containsSubsequence("tool said: ", "a.txt");
        assertThat(model.calls())
                .extracting(ModelCall::kind)
                .containsExactly(ModelCall.Kind.PROMPT, ModelCall.Kind.TOOL_RESULT);
    }

    private String send(Sample sample, String history) {
        return new Http(model.url())
                .send("POST", sample.path(), sample.request().formatted(history))
                .body();
    }
}
