package ocbridge.e2e;

import ocbridge.e2e.server.AcpProgram;

class AcpQwenIT extends AcpContract {
    AcpQwenIT() {
        super(AcpProgram.QWEN, Ability.QUESTIONS);
    }
}
