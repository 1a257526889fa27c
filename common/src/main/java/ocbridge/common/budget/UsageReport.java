package ocbridge.common.budget;

import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import ocbridge.common.phrase.Sentence;

/** What ended turns have cost, today and in 30 days, split four ways. The dearest come first. */
public record UsageReport(Line total, List<Section> sections, List<Budget> budgets) {
    private static final int DAYS = 30;

    public record Section(BudgetPhrase title, List<Line> lines) {}

    public record Line(String name, Dollars today, Dollars month, boolean unpriced) {
        public Sentence sentence() {
            Sentence line = BudgetPhrase.LINE.with(name, today, month);
            return unpriced ? BudgetPhrase.UNPRICED.with(line) : line;
        }
    }

    /** @param isShown which charges the reader may see */
    public static UsageReport of(
            SpendingStore spending, Predicate<SpendingStore.Charge> isShown, List<Budget> budgets) {
        Charges all = new Charges(
                        spending.since(spending.today()),
                        spending.since(spending.today().minusDays(DAYS - 1)))
                .only(isShown);
        List<Section> sections = Stream.of(
                        new Section(
                                BudgetPhrase.BY_PERSON,
                                all.only(charge -> !charge.isOfToken()).by(SpendingStore.Charge::payer)),
                        new Section(
                                BudgetPhrase.BY_TOKEN,
                                all.only(SpendingStore.Charge::isOfToken).by(SpendingStore.Charge::payer)),
                        new Section(BudgetPhrase.BY_PROJECT, all.by(SpendingStore.Charge::project)),
                        new Section(BudgetPhrase.BY_MODEL, all.by(SpendingStore.Charge::model)))
                .filter(section -> !section.lines().isEmpty())
                .toList();
        return new UsageReport(all.line(""), sections, budgets);
    }

    public Sentence heading() {
        return BudgetPhrase.HEADING.with(total.today(), total.month());
    }

    private record Charges(List<SpendingStore.Charge> today, List<SpendingStore.Charge> month) {
        Charges only(Predicate<SpendingStore.Charge> wanted) {
            return new Charges(
                    today.stream().filter(wanted).toList(),
                    month.stream().filter(wanted).toList());
        }

        List<Line> by(Function<SpendingStore.Charge, String> name) {
            return month.stream()
                    .map(name)
                    .distinct()
                    .sorted()
                    .map(one -> only(charge -> name.apply(charge).equals(one)).line(one))
                    .sorted(Comparator.comparingDouble(line -> -line.month().amount()))
                    .toList();
        }

        Line line(String name) {
            Dollars inMonth = sum(month);
            return new Line(
                    name,
                    sum(today),
                    inMonth,
                    inMonth.amount() == 0 && month.stream().anyMatch(SpendingStore.Charge::unpriced));
        }

        private static Dollars sum(List<SpendingStore.Charge> charges) {
            return new Dollars(
                    charges.stream().mapToDouble(SpendingStore.Charge::cost).sum());
        }
    }
}
