package ocbridge.common.agent.opencode.wire;

import static org.assertj.core.api.Assertions.assertThat;

import ocbridge.common.agent.AgentRequests.CallState;
import ocbridge.common.text.Json;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AsksTest {
    /** v1 gives an error as text, and v2 as an object. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {} | UNKNOWN
            {"status": "running"} | RUNNING
            {"status": "completed"} | COMPLETED
            {"status": "error", "error": "The user rejected permission to use this specific tool call."} | REFUSED
            {"status": "error", "error": "The user dismissed this question"} | REFUSED
            {"status": "error", "error": "Tool execution aborted"} | FAILED
            {"status": "error", "error": {"type": "aborted", "message": "The user declined this tool call"}} | REFUSED
            {"status": "error", "error": {"type": "permission.rejected", "message": "not now"}} | REFUSED
            {"status": "error", "error": {"type": "aborted", "message": "Tool execution interrupted"}} | FAILED
            """)
    void aDenialIsToldFromAnInterrupt(String state, CallState expected) {
        assertThat(Asks.stateOf(Json.object().set("state", Json.read(state)))).isEqualTo(expected);
    }
}
