package ocbridge.e2e;

import ocbridge.e2e.server.OpenCodeRelease;
import org.junit.jupiter.api.Tag;

@Tag("slow")
class ApprovalSettingsV1IT extends ApprovalSettingsIT {
    @Override
    OpenCodeRelease release() {
        return OpenCodeRelease.V1;
    }
}
