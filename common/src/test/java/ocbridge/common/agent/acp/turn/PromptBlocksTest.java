package ocbridge.common.agent.acp.turn;

import static org.assertj.core.api.Assertions.assertThat;

import ocbridge.common.agent.ToolPolicy;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PromptBlocksTest {
    @ParameterizedTest
    @CsvSource({
        "@/etc/passwd, true",
        "@~/.env, true",
        "@../.env, true",
        "@src/../../.env, true",
        "@src/a.py, false",
        "ada@example.org, false"
    })
    void aMentionThatLeavesTheProjectIsNotReadUnasked(String mention, boolean isDefused) {
        String sent = new PromptBlocks()
                .message("look at " + mention, new ToolPolicy.AskFirst())
                .build()
                .at("/0/text")
                .asText();

        assertThat(sent).isEqualTo("look at " + (isDefused ? "\u2060" : "") + mention);
    }
}
