package ocbridge.console.access;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import ocbridge.common.concurrent.Scheduler;
import ocbridge.common.settings.Secret;
import ocbridge.common.storage.Database;
import ocbridge.common.text.Hashes;

/** The browsers that have signed in, and the one-time codes that let one do so. */
public final class Logins {
    /** For a backup's copy: a restore must not bring back a login that was signed out since. */
    public static final List<String> END_ALL_WORK = List.of("DELETE FROM console_login");

    static final Duration LOGIN_LIFETIME = Duration.ofDays(30);
    private static final Duration CODE_LIFETIME = Duration.ofMinutes(15);

    private final Database database;
    private final Scheduler clock;
    private final Secret token;
    private final Map<String, Instant> codes = new ConcurrentHashMap<>();

    public Logins(Database database, Scheduler clock, Secret token) {
        this.database = database;
        this.clock = clock;
        this.token = token;
    }

    public String newCode() {
        String code = Secret.generate("once_").value();
        codes.put(Hashes.sha256(code), clock.now());
        return code;
    }

    boolean isToken(String offered) {
        return token.matches(offered);
    }

    /** The cookie's value, if that is the token or an unused code. */
    Optional<String> signIn(String offered) {
        Instant issued = codes.remove(Hashes.sha256(offered));
        if (!isToken(offered) && (issued == null || clock.hasPassed(CODE_LIFETIME, issued))) {
            return Optional.empty();
        }
        String cookie = Secret.generate("login_").value();
        database.update(
                "DELETE FROM console_login WHERE created_at < ?", clock.now().minus(LOGIN_LIFETIME));
        database.update("INSERT INTO console_login (hash, created_at) VALUES (?, ?)", hash(cookie), clock.now());
        return Optional.of(cookie);
    }

    boolean isSignedIn(String cookie) {
        return database.count(
                        "FROM console_login WHERE hash = ? AND created_at > ?",
                        hash(cookie),
                        clock.now().minus(LOGIN_LIFETIME))
                > 0;
    }

    void signOut(String cookie) {
        database.update("DELETE FROM console_login WHERE hash = ?", hash(cookie));
    }

    /** What the page must send along with the cookie. It cannot be worked out from the cookie. */
    Secret pageKey(String cookie) {
        return new Secret(hash("page key of " + cookie));
    }

    private String hash(String cookie) {
        return Hashes.sha256(cookie + " " + token.value());
    }
}
