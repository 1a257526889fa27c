package ocbridge.e2e;

import ocbridge.e2e.server.OpenCodeRelease;

class SandboxV1IT extends SandboxIT {
    @Override
    OpenCodeRelease release() {
        return OpenCodeRelease.V1;
    }
}
