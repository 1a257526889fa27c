package ocbridge.e2e;

import ocbridge.e2e.server.OpenCodeRelease;
import org.junit.jupiter.api.Tag;

@Tag("slow")
class OpenCodeIdOrderedContractIT extends OpenCodeContract {
    OpenCodeIdOrderedContractIT() {
        super(OpenCodeRelease.V1_ID_ORDERED);
    }
}
