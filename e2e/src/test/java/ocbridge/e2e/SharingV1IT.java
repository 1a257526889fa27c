package ocbridge.e2e;

import static ocbridge.e2e.Shared.MODEL;
import static ocbridge.e2e.Shared.RIG;

import ocbridge.e2e.server.OpenCodeRelease;
import ocbridge.e2e.server.OpenCodeServer;
import ocbridge.e2e.server.ShellRule;
import org.junit.jupiter.api.AfterAll;

class SharingV1IT extends Sharing {
    private final OpenCodeServer openCode = OpenCodeServer.start(RIG, OpenCodeRelease.V1, ShellRule.ALLOW, MODEL);

    @Override
    OpenCodeServer openCode() {
        return openCode;
    }

    @AfterAll
    void stopOpenCode() {
        openCode.close();
    }
}
