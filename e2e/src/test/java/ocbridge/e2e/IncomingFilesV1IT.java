package ocbridge.e2e;

import ocbridge.e2e.server.OpenCodeRelease;
import org.junit.jupiter.api.Tag;

@Tag("slow")
class IncomingFilesV1IT extends IncomingFilesIT {
    @Override
    OpenCodeRelease release() {
        return OpenCodeRelease.V1;
    }
}
