package ocbridge.common.action;

import ocbridge.common.actor.Actor;
import ocbridge.common.budget.Budgets;
import ocbridge.common.budget.SpendingStore;
import ocbridge.common.budget.UsageReport;
import ocbridge.common.request.AuditLog;

/** Shows what was spent, and who approved what. Each call only reads the database. */
public record Accounting(Budgets budgets, AuditLog audit) {
    /** A member sees only their own share. */
    public UsageReport usage(Actor reader) {
        boolean seesAll = Right.SEE_ALL_USAGE.isHeldBy(reader);
        String own = SpendingStore.payerOf(reader);
        return UsageReport.of(
                budgets.spending(),
                charge -> seesAll || charge.payer().equals(own),
                budgets.of(reader).stream()
                        .filter(budget -> seesAll || budget.payer() != null)
                        .toList());
    }
}
