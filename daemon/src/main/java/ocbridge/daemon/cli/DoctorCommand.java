package ocbridge.daemon.cli;

import java.util.Locale;
import java.util.concurrent.Callable;
import ocbridge.common.settings.Finding;
import ocbridge.common.text.Texts;
import ocbridge.daemon.Logging;
import ocbridge.daemon.doctor.Doctor;
import picocli.CommandLine.Command;

@Command(name = "doctor", description = "Check the settings, the data folder, OpenCode and Matrix, running or not.")
public final class DoctorCommand implements Callable<Integer> {
    private static final int MAX_TEXT = 600;

    private boolean failed;

    @Override
    public Integer call() {
        new Logging(Logging.Threshold.ERROR, false).apply();
        new Doctor(this::print).examine(System.getenv());
        return failed ? 1 : 0;
    }

    private void print(Finding finding) {
        boolean fails = finding.verdict() == Finding.Verdict.FAIL;
        failed |= fails;
        String verdict = finding.verdict().name();
        System.out.printf(
                "%-4s  %-13s  %s%n",
                fails ? verdict : verdict.toLowerCase(Locale.ROOT),
                finding.check(),
                Texts.oneLine(finding.text(), MAX_TEXT));
    }
}
