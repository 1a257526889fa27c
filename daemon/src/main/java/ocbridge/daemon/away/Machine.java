package ocbridge.daemon.away;

import java.nio.file.Path;
import ocbridge.common.away.Away;
import ocbridge.common.away.policy.AwayPolicy;
import ocbridge.daemon.awake.Inhibitor;
import ocbridge.daemon.awake.PausedProcesses;

/** @param pauses where {@code away --pause} records what it has suspended */
public record Machine(PolicyFile policy, Inhibitor inhibitor, Path pauses) implements Away.Host {
    @Override
    public AwayPolicy policyFor(Path folder) {
        return policy.loadFor(folder);
    }

    @Override
    public void attend(boolean anyRunning) {
        inhibitor.hold(anyRunning);
        PausedProcesses.resumeLeftovers(pauses);
    }
}
