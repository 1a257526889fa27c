package ocbridge.e2e;

import ocbridge.e2e.server.OpenCodeRelease;

class ApprovalSettingsV2IT extends ApprovalSettingsIT {
    @Override
    OpenCodeRelease release() {
        return OpenCodeRelease.V2;
    }
}
