package ocbridge.e2e;

import static ocbridge.e2e.Shared.MODEL;
import static ocbridge.e2e.Shared.RIG;

import ocbridge.e2e.server.OpenCodeRelease;
import ocbridge.e2e.server.OpenCodeServer;
import ocbridge.e2e.server.ShellRule;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Tag;

@Tag("slow")
class TurtleJobsV1IT extends TurtleJobsIT {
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
