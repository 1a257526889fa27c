package ocbridge.common.budget;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import ocbridge.common.actor.Actor;
import ocbridge.common.token.TurtleTokens;
import org.jspecify.annotations.Nullable;

/** Says which caps apply to whom, and how they stand. */
public record Budgets(BudgetSettings settings, SpendingStore spending, TurtleTokens tokens) {
    /** @param actor null for a turn that nobody prompted */
    public List<Budget> of(@Nullable Actor actor) {
        String payer = SpendingStore.payerOf(actor);
        return Stream.concat(
                        Optional.ofNullable(actor)
                                .flatMap(this::capOf)
                                .map(cap -> new Budget(payer, cap, spending.spentToday(payer)))
                                .stream(),
                        Stream.ofNullable(settings.total())
                                .map(cap -> new Budget(null, cap, spending.spentToday(null))))
                .toList();
    }

    public Optional<BudgetSpent> refusalOf(@Nullable Actor actor) {
        return of(actor).stream()
                .filter(Budget::isSpent)
                .findFirst()
                .map(budget -> new BudgetSpent(
                        budget,
                        spending.zone(),
                        Duration.between(
                                spending.clock().instant(),
                                spending.today()
                                        .plusDays(1)
                                        .atStartOfDay(spending.zone())
                                        .toInstant())));
    }

    /** @throws BudgetSpent if one of the actor's budgets is used up */
    public void require(Actor actor) {
        refusalOf(actor).ifPresent(refusal -> {
            throw refusal;
        });
    }

    private Optional<Double> capOf(Actor actor) {
        return switch (actor.kind()) {
            case MATRIX_MEMBER -> Optional.ofNullable(settings.each());
            case TURTLE_TOKEN -> tokens.dailyBudget(actor.name()).or(() -> Optional.ofNullable(settings.each()));
            case MATRIX_USER, ADMIN, AWAY_RUN, BRIDGE -> Optional.empty();
        };
    }
}
