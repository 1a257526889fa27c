package ocbridge.daemon.cli;

import java.util.Locale;
import ocbridge.common.settings.Finding;
import ocbridge.common.text.Texts;

/** Prints each finding as it comes. */
final class FindingPrinter {
    private static final int MAX_TEXT = 600;

    private boolean failed;

    void print(Finding finding) {
        boolean fails = finding.verdict() == Finding.Verdict.FAIL;
        failed |= fails;
        String verdict = finding.verdict().name();
        System.out.printf(
                "%-4s  %-13s  %s%n",
                fails ? verdict : verdict.toLowerCase(Locale.ROOT),
                finding.check(),
                Texts.oneLine(finding.text(), MAX_TEXT));
    }

    int exitStatus() {
        return failed ? 1 : 0;
    }
}
