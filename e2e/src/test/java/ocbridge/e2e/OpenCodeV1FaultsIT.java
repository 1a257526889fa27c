package ocbridge.e2e;

import ocbridge.e2e.server.OpenCodeRelease;

class OpenCodeV1FaultsIT extends OpenCodeFaults {
    OpenCodeV1FaultsIT() {
        super(OpenCodeRelease.V1);
    }
}
