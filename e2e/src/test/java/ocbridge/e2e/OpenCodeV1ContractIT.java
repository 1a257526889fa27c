package ocbridge.e2e;

import ocbridge.e2e.server.OpenCodeRelease;

class OpenCodeV1ContractIT extends OpenCodeContract {
    OpenCodeV1ContractIT() {
        super(OpenCodeRelease.V1);
    }
}
