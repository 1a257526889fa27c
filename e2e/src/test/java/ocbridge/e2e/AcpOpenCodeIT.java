package ocbridge.e2e;

import ocbridge.e2e.server.AcpProgram;

class AcpOpenCodeIT extends AcpContract {
    AcpOpenCodeIT() {
        super(AcpProgram.OPENCODE, Ability.QUESTIONS, Ability.COST, Ability.PLAN_MODE);
    }
}
