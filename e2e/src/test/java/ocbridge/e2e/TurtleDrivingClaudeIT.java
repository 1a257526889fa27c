package ocbridge.e2e;

@Tag("slow")
class TurtleDrivingClaudeIT extends TurtleDriving {
@Override
Daemon newDaemon() { return Daemon.driving(RIG, AcpHome.create(RIG, AcpProgram.CLAUDE, MODEL), RIG.folder("workspace")); }
}
