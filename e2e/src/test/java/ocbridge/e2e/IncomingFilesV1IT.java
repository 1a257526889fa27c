package ocbridge.e2e;

import ocbridge.e2e.server.OpenCodeRelease;

class IncomingFilesV1IT extends IncomingFilesIT {
    @Override
    OpenCodeRelease release() {
        return OpenCodeRelease.V1;
    }
}
