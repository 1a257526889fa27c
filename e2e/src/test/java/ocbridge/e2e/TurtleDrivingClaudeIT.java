package ocbridge.e2e;

import static ocbridge.e2e.Shared.MODEL;
import static ocbridge.e2e.Shared.RIG;

import ocbridge.e2e.server.AcpHome;
import ocbridge.e2e.server.AcpProgram;
import ocbridge.e2e.server.Daemon;
import org.junit.jupiter.api.Tag;

@Tag("slow")
class TurtleDrivingClaudeIT extends TurtleDriving {
    @Override
    Daemon newDaemon() {
        return Daemon.driving(RIG, AcpHome.create(RIG, AcpProgram.CLAUDE, MODEL), RIG.folder("workspace"));
    }
}
