package ocbridge.common.budget;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import ocbridge.common.TestDatabase;
import ocbridge.common.actor.Actor;
import ocbridge.common.agent.SessionId;
import ocbridge.common.storage.Database;
import ocbridge.common.token.TurtleTokens;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BudgetsTest {
    private static final Actor MEMBER = Actor.matrixMember("@member:example.org");

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"5|5", "2.50|2.5", "2,50|2.5", "$3|3", "3 $|3", "0|0", ".5|0.5", "1,000|", "-1|", "5 €|", "NaN|"})
    void anAmountIsReadAsPeopleWriteIt(String typed, Double amount) {
        assertThat(BudgetSettings.parse(typed).orElse(null)).isEqualTo(amount);
    }

    @Test
    void aBudgetCapsMembersAndTokensUntilMidnightInItsZone(@TempDir Path folder) {
        AtomicReference<Instant> now = new AtomicReference<>(Instant.parse("2027-03-28T00:00:00Z"));
        try (Database database = TestDatabase.open(folder)) {
            SpendingStore spending = new SpendingStore(database, now::get, ZoneId.of("Europe/Paris"));
            TurtleTokens tokens = new TurtleTokens(database);
            tokens.add(new TurtleTokens.Wanted("rich", 0, 0, 2.0), now.get());
            Budgets budgets = new Budgets(new BudgetSettings(1.0, 10.0), spending, tokens);
            Actor owner = Actor.matrixUser("@owner:example.org");
            List<Actor> actors = List.of(MEMBER, Actor.turtleToken("poor"), Actor.turtleToken("rich"), owner);
            actors.forEach(actor -> spending.add(
                    new SpendingStore.Charge(SpendingStore.payerOf(actor), "/project", "model", 1.5, false)));

            assertThat(actors)
                    .map(actor -> budgets.refusalOf(actor).isPresent())
                    .containsExactly(true, true, false, false);
            assertThat(budgets.refusalOf(MEMBER).orElseThrow().untilItReturns())
                    .as("on a day of 23 hours")
                    .isEqualTo(Duration.ofHours(22));

            spending.set(
                    new SessionId("running"),
                    new SpendingStore.Meter(4, 4),
                    SpendingStore.payerOf(Actor.awayRunOf(owner)));
            assertThat(budgets.refusalOf(owner).orElseThrow())
                    .hasMessageContaining("The total daily budget ($10.00) is used up");
            now.set(Instant.parse("2027-03-28T22:00:00Z"));
            assertThat(actors).allMatch(actor -> budgets.refusalOf(actor).isEmpty());
        }
    }
}
