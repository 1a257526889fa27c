package ocbridge.e2e;

import ocbridge.e2e.server.AcpProgram;
import org.junit.jupiter.api.Tag;

@Tag("slow")
class AcpCodexIT extends AcpContract {
    AcpCodexIT() {
        super(AcpProgram.CODEX, Ability.ASKS_BEFORE_EDITS);
    }
}
