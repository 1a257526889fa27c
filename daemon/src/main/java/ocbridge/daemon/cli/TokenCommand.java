package ocbridge.daemon.cli;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import ocbridge.common.budget.BudgetSettings;
import ocbridge.common.settings.SetupException;
import ocbridge.common.text.Json;
import ocbridge.common.token.TurtleTokens;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "token", description = "Give a turtle or a player a token of their own. Changes take effect at once.")
public final class TokenCommand {
    @Command(name = "add", description = "Make a token and print it. It is shown only this once.")
    void add(
            @Parameters(paramLabel = "NAME") String name,
            @Option(names = "--per-minute", paramLabel = "N", description = "In place of TURTLE_PROMPTS_PER_MINUTE.")
                    int perMinute,
            @Option(names = "--at-once", paramLabel = "N", description = "In place of TURTLE_TURNS_AT_ONCE.")
                    int atOnce,
            @Option(names = "--daily-budget", paramLabel = "DOLLARS", description = "In place of DAILY_BUDGET.")
                    @Nullable
                    String budget) {
        Double dailyBudget = budget == null
                ? null
                : BudgetSettings.parse(budget)
                        .orElseThrow(() -> new SetupException("--daily-budget " + BudgetSettings.AMOUNT_RULE + "."));
        TurtleTokens.Wanted wanted = new TurtleTokens.Wanted(name, perMinute, atOnce, dailyBudget);
        System.out.println(new AdminAccess(System.getenv())
                .call(
                        database -> new TurtleTokens(database).add(wanted, Instant.now()),
                        daemon -> daemon.post(TurtleTokens.Issued.class, wanted, "tokens"))
                .token());
    }

    @Command(name = "list", description = "List the tokens by name.")
    void list(@Option(names = "--json", description = "Print a JSON array.") boolean json) {
        List<TurtleTokens.Token> tokens = new AdminAccess(System.getenv())
                .call(
                        database -> new TurtleTokens(database).list(),
                        daemon -> List.of(daemon.get(TurtleTokens.Token[].class, "tokens")));
        Table table = new Table("NAME", "A MINUTE", "AT ONCE", "CREATED", "DOLLARS A DAY");
        tokens.forEach(token -> table.add(
                token.name(),
                limit(token.perMinute()),
                limit(token.atOnce()),
                token.createdAt(),
                Objects.toString(token.dailyBudget(), "default")));
        System.out.println(json ? Json.write(tokens) : table);
    }

    @Command(name = "revoke", description = "End a token, and with it the way to its sessions and jobs.")
    void revoke(@Parameters(paramLabel = "NAME") String name) {
        new AdminAccess(System.getenv())
                .call(
                        database -> new TurtleTokens(database).revoke(name),
                        daemon -> daemon.post(TurtleTokens.Token.class, Map.of(), "tokens", name, "revoke"));
        System.out.println("Revoked " + name + ".");
    }

    private static String limit(int own) {
        return own == 0 ? "default" : Integer.toString(own);
    }
}
