package ocbridge.e2e;

import ocbridge.e2e.server.AcpProgram;

class AcpQwenIT extends AcpContract {
    AcpQwenIT() {
        super(AcpProgram.QWEN, Ability.QUESTIONS, Ability.ASKS_BEFORE_EDITS, Ability.OWN_COMMANDS, Ability.PLAN_MODE);
    }
}
