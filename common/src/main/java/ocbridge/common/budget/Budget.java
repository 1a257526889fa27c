package ocbridge.common.budget;

import ocbridge.common.phrase.Sentence;
import org.jspecify.annotations.Nullable;

/**
 * One cap, and how much of it is used today.
 *
 * @param payer null for the cap on everything
 */
public record Budget(@Nullable String payer, double cap, double spent) {
    private static final double WARNING_SHARE = 0.8;

    public boolean isSpent() {
        return spent >= cap;
    }

    public boolean isNearlySpent() {
        return spent >= cap * WARNING_SHARE;
    }

    public Sentence summary() {
        return BudgetPhrase.USED.with(name(), new Dollars(spent), new Dollars(cap));
    }

    Sentence name() {
        return payer == null ? BudgetPhrase.TOTAL_BUDGET.with() : BudgetPhrase.BUDGET_OF.with(payer);
    }
}
