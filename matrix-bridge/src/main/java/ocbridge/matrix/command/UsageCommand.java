package ocbridge.matrix.command;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import ocbridge.common.action.Accounting;
import ocbridge.common.budget.Budget;
import ocbridge.common.budget.BudgetPhrase;
import ocbridge.common.budget.UsageReport;
import ocbridge.common.phrase.Phrase;
import ocbridge.common.phrase.Sentence;
import ocbridge.matrix.messenger.RoomMessenger;

/** {@code !usage}. */
public record UsageCommand(Accounting accounting, RoomMessenger messenger) {
    private static final int MAX_LINES = 10;

    public Command command() {
        return Command.transactional(
                "usage",
                "",
                BudgetPhrase.HELP_USAGE,
                call -> messenger.say(call.place(), text(accounting.usage(call.sender()))));
    }

    private String text(UsageReport report) {
        List<String> parts = new ArrayList<>();
        parts.add(messenger.words(Stream.concat(
                        Stream.of(report.heading()), report.budgets().stream().map(Budget::summary))
                .toList()));
        for (UsageReport.Section section : report.sections()) {
            List<Sentence> lines = new ArrayList<>(List.of(section.title().with()));
            section.lines().stream()
                    .limit(MAX_LINES)
                    .map(UsageReport.Line::sentence)
                    .forEach(lines::add);
            if (section.lines().size() > MAX_LINES) {
                lines.add(Phrase.MORE.with(section.lines().size() - MAX_LINES));
            }
            parts.add(messenger.words(lines));
        }
        return String.join("\n\n", parts);
    }
}
