package ocbridge.daemon.cli;

import java.util.concurrent.Callable;
import ocbridge.daemon.Logging;
import ocbridge.daemon.doctor.Doctor;
import picocli.CommandLine.Command;

@Command(name = "doctor", description = "Check the settings, the data folder, OpenCode and Matrix, running or not.")
public final class DoctorCommand implements Callable<Integer> {

    @Override
    public Integer call() {
        new Logging(Logging.Threshold.ERROR, false).apply();
        FindingPrinter findings = new FindingPrinter();
        new Doctor(findings::print).examine(System.getenv());
        return findings.exitStatus();
    }
}
