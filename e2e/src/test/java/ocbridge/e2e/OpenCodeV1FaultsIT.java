package ocbridge.e2e;

import ocbridge.e2e.server.OpenCodeRelease;
import org.junit.jupiter.api.Tag;

@Tag("slow")
class OpenCodeV1FaultsIT extends OpenCodeFaults {
    OpenCodeV1FaultsIT() {
        super(OpenCodeRelease.V1);
    }
}
