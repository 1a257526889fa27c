package ocbridge.common.token;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import ocbridge.common.settings.Secret;
import ocbridge.common.settings.SetupException;
import ocbridge.common.storage.Database;
import ocbridge.common.storage.Row;
import ocbridge.common.text.Hashes;
import ocbridge.common.text.Texts;
import org.jspecify.annotations.Nullable;

/** The {@code turtle_token} table. */
public record TurtleTokens(Database database) {
    public static final String NAME_RULE = "A token's name is 1 to 40 letters, digits, dots, dashes or underscores.";

    /** What the conversations and jobs of {@code PROXY_TOKEN} are stored under. */
    public static final String SHARED_OWNER = "shared";

    public static final String SHARED_NAME = "PROXY_TOKEN";

    /** A limit of 0, or a budget of null, is left to the settings. */
    public record Token(
            long id,
            String name,
            int perMinute,
            int atOnce,
            @Nullable Double dailyBudget,
            String createdAt) {
        /** What its conversations and jobs are stored under. */
        public String owner() {
            return "token " + id;
        }
    }

    public record Wanted(
            String name,
            int perMinute,
            int atOnce,
            @Nullable Double dailyBudget) {}

    public record Issued(String name, String token) {}

    /** @throws SetupException if the name is bad or taken */
    public Issued add(Wanted wanted, Instant now) {
        String name = wanted.name();
        if (name == null || !name.matches("[\\p{L}\\d_][\\p{L}\\d._-]{0,39}")) {
            throw new SetupException(NAME_RULE);
        }
        if (wanted.perMinute() < 0 || wanted.atOnce() < 0 || requireNonNullElse(wanted.dailyBudget(), 0.0) < 0) {
            throw new SetupException("A limit cannot be negative.");
        }
        Secret secret = Secret.generate("occ_");
        database.atomically(() -> {
            if (database.count("FROM turtle_token WHERE name = ?", name) > 0) {
                throw new SetupException("There is a token named %s already. Revoke it first.".formatted(name));
            }
            database.update(
                    "INSERT INTO turtle_token (name, hash, per_minute, at_once, daily_budget, created_at) VALUES (?, ?, ?, ?, ?, ?)",
                    name,
                    Hashes.sha256(secret.value()),
                    wanted.perMinute(),
                    wanted.atOnce(),
                    wanted.dailyBudget(),
                    now);
        });
        database.flush();
        return new Issued(name, secret.value());
    }

    public List<Token> list() {
        return database.list(TurtleTokens::read, "SELECT * FROM turtle_token ORDER BY name");
    }

    /** Gives a token's name from its {@link Token#owner}. A revoked token has only its number left. */
    public UnaryOperator<String> names() {
        Map<String, String> names = new HashMap<>(Map.of(SHARED_OWNER, SHARED_NAME));
        list().forEach(token -> names.put(token.owner(), token.name()));
        return owner -> names.getOrDefault(owner, owner.replace("token ", "no. "));
    }

    public Optional<Double> dailyBudget(String name) {
        return database.find(TurtleTokens::read, "SELECT * FROM turtle_token WHERE name = ?", name)
                .map(Token::dailyBudget);
    }

    public Optional<Token> matching(String secret) {
        return database.find(TurtleTokens::read, "SELECT * FROM turtle_token WHERE hash = ?", Hashes.sha256(secret));
    }

    /** @throws SetupException if there is no such token */
    public Token revoke(String name) {
        Token token = database.find(TurtleTokens::read, "SELECT * FROM turtle_token WHERE name = ?", name)
                .orElseThrow(() -> new SetupException("No token is named %s.".formatted(Texts.oneLine(name, 40))));
        database.update("DELETE FROM turtle_token WHERE id = ?", token.id());
        database.flush();
        return token;
    }

    private static Token read(Row row) {
        return new Token(
                row.number("id"),
                row.text("name"),
                row.integer("per_minute"),
                row.integer("at_once"),
                row.optionalDecimal("daily_budget").orElse(null),
                row.instant("created_at").truncatedTo(ChronoUnit.SECONDS).toString());
    }
}
