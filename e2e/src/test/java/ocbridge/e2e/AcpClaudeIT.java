package ocbridge.e2e;

import ocbridge.e2e.server.AcpProgram;

class AcpClaudeIT extends AcpContract {
    AcpClaudeIT() {
        super(AcpProgram.CLAUDE, Ability.values());
    }
}
