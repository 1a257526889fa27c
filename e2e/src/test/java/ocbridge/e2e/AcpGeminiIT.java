package ocbridge.e2e;

import ocbridge.e2e.server.AcpProgram;
import org.junit.jupiter.api.Tag;

@Tag("slow")
class AcpGeminiIT extends AcpContract {
    AcpGeminiIT() {
        super(AcpProgram.GEMINI, Ability.ASKS_BEFORE_EDITS);
    }
}
