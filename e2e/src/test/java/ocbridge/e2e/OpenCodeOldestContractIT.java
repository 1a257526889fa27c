package ocbridge.e2e;

import ocbridge.e2e.server.OpenCodeRelease;
import org.junit.jupiter.api.Tag;

@Tag("slow")
class OpenCodeOldestContractIT extends OpenCodeContract {
    OpenCodeOldestContractIT() {
        super(OpenCodeRelease.V1_OLDEST);
    }
}
