package ocbridge.e2e;

import ocbridge.e2e.server.AcpProgram;
import org.junit.jupiter.api.Tag;

/** CI runs the contract on Claude Code, and AcpGuardsIT on this agent. */
@Tag("slow")
class AcpQwenIT extends AcpContract {
    AcpQwenIT() {
        super(AcpProgram.QWEN, Ability.QUESTIONS, Ability.ASKS_BEFORE_EDITS, Ability.OWN_COMMANDS, Ability.PLAN_MODE);
    }
}
