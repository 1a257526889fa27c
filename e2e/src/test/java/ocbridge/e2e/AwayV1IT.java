package ocbridge.e2e;

import ocbridge.e2e.server.OpenCodeRelease;

class AwayV1IT extends AwayIT {
    @Override
    OpenCodeRelease release() {
        return OpenCodeRelease.V1;
    }
}
