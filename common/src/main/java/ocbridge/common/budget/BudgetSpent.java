package ocbridge.common.budget;

import java.time.Duration;
import java.time.ZoneId;
import ocbridge.common.phrase.Declined;
import ocbridge.common.text.Texts;

/** A prompt that was refused, since a daily budget is used up. */
public final class BudgetSpent extends Declined {
    private static final long serialVersionUID = 1L;
    private final Duration untilItReturns;

    BudgetSpent(Budget budget, ZoneId zone, Duration untilItReturns) {
        super(
                BudgetPhrase.SPENT,
                budget.name(),
                new Dollars(budget.cap()),
                zone.getId(),
                Texts.duration(untilItReturns));
        this.untilItReturns = untilItReturns;
    }

    public Duration untilItReturns() {
        return untilItReturns;
    }
}
