package ocbridge.daemon.away;

import java.nio.file.Path;
import ocbridge.common.away.AwayRuns;
import ocbridge.common.away.policy.AwayPolicy;
import ocbridge.daemon.awake.PausedProcesses;
import ocbridge.daemon.awake.SleepInhibitor;

/** @param pauses where {@code away --pause} records what it has suspended */
public record LocalAwayHost(PolicyFile policy, SleepInhibitor inhibitor, Path pauses) implements AwayRuns.Host {
    @Override
    public AwayPolicy policyFor(Path folder) {
        return policy.loadFor(folder);
    }

    @Override
    public void keepAwake(boolean anyRunning) {
        inhibitor.hold(anyRunning);
        PausedProcesses.resumeLeftovers(pauses);
    }
}
