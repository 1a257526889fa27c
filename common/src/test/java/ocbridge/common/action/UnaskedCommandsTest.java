package ocbridge.common.action;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import ocbridge.common.agent.AgentCommands;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UnaskedCommandsTest {
    private final AgentCommands.AgentCommand routine =
            new AgentCommands.AgentCommand("greet", false, List.of("general"));

    @ParameterizedTest
    @ValueSource(strings = {"!`touch f`", "! `touch f`", "!$'touch f$'", "ask @general", "ask @gen\"eral\""})
    void argumentsThatCouldReachTheShellAreFound(String arguments) {
        assertThat(Prompting.runsUnasked(routine, arguments)).isTrue();
    }

    @Test
    void ordinaryArgumentsPass() {
        assertThat(Prompting.runsUnasked(routine, "l'été, pour 5 $ ! voir @README.md"))
                .isFalse();
    }
}
