package ocbridge.e2e;

import ocbridge.e2e.Shared.RoomKind;
import ocbridge.e2e.server.OpenCodeRelease;
import org.junit.jupiter.api.Tag;

@Tag("slow")
class SteeringV1IT extends SteeringIT {

    @Override
    OpenCodeRelease release() {
        return OpenCodeRelease.V1;
    }

    @Override
    RoomKind kind() {
        return RoomKind.PLAIN;
    }
}
