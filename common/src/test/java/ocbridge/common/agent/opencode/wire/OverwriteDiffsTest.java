package ocbridge.common.agent.opencode.wire;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import ocbridge.common.agent.FileChanges;
import ocbridge.common.agent.Transcript;
import ocbridge.common.text.Json;
import org.junit.jupiter.api.Test;

class OverwriteDiffsTest {
    private static final FileChanges.Change CHANGE =
            new FileChanges.Change("project/a.txt", "--- a\n+++ b\n@@ -1,2 +1,2 @@\n-old\n+new\n kept\n", 1, 1);

    private final OverwriteDiffs diffs = new OverwriteDiffs(JsonNode::isEmpty, JsonNode::isEmpty, "parts");
    private final List<JsonNode> askedFor = new ArrayList<>();

    @Test
    void theTurnsDiffIsAskedForOnceEvenInASubfolderOfTheRepository() {
        read(List.of(CHANGE));

        assertThat(read(List.of(CHANGE)).patch()).endsWith("\n-old\n+new\n kept");
        assertThat(askedFor).hasSize(1);
    }

    @Test
    void anEarlierTextThatIsNotKnownIsSaidToBeSoUntilItIs() {
        Transcript.ToolCall call = read(List.of());

        assertThat(call.kind()).isEqualTo(Transcript.Kind.OVERWRITE);
        assertThat(call.patch()).isEqualTo("+new\n+kept");
        assertThat(read(List.of(CHANGE)).kind()).isEqualTo(Transcript.Kind.OTHER);
    }

    /** Only the step is read at first, as when a page follows a long turn. */
    private Transcript.ToolCall read(List<FileChanges.Change> turnDiff) {
        JsonNode step = Json.read("""
                {"id": "m", "parts": [{"type": "tool", "callID": "c", "state": {"status": "completed",
                  "input": {"filePath": "./a.txt", "content": "new\\nkept\\n"}, "metadata": {"exists": true}}}]}""");
        diffs.addTo(List.of(step), () -> Stream.of(step, Json.object()), "/repository/project", prompt -> {
            askedFor.add(prompt);
            return turnDiff;
        });
        return ToolCalls.read("m", "m-0", step.at("/parts/0"));
    }
}
