package ocbridge.e2e;

import ocbridge.e2e.server.AcpProgram;
import org.junit.jupiter.api.Tag;

/** CI runs the contract on Claude Code, and AcpGuardsIT on this agent. */
@Tag("slow")
class AcpOpenCodeIT extends AcpContract {
    AcpOpenCodeIT() {
        super(AcpProgram.OPENCODE, Ability.QUESTIONS, Ability.COST, Ability.PLAN_MODE);
    }
}
