package ocbridge.console.access;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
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
    private final List<Consumer<Login>> signOutListeners = new CopyOnWriteArrayList<>();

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

    /** A login that expires is not announced: a long-lived connection also asks {@link #isSignedIn} now and then. */
    public void onSignOut(Consumer<Login> listener) {
        signOutListeners.add(listener);
    }

    boolean isToken(String offered) {
        return token.matches(offered);
    }

    /** Empty unless that is the token or an unused code. */
    Optional<Login> signIn(String offered, Login current) {
        Instant issued = codes.remove(Hashes.sha256(offered));
        if (!isToken(offered) && (issued == null || clock.hasPassed(CODE_LIFETIME, issued))) {
            return Optional.empty();
        }
        // A new login would leave this browser's old one, and its terminals, out of a sign-out's reach.
        if (isSignedIn(current)) {
            database.update("UPDATE console_login SET created_at = ? WHERE hash = ?", clock.now(), hash(current));
            return Optional.of(current);
        }
        Login login = new Login(Secret.generate("login_"));
        database.update(
                "DELETE FROM console_login WHERE created_at < ?", clock.now().minus(LOGIN_LIFETIME));
        database.update("INSERT INTO console_login (hash, created_at) VALUES (?, ?)", hash(login), clock.now());
        return Optional.of(login);
    }

    public boolean isSignedIn(Login login) {
        return database.count(
                        "FROM console_login WHERE hash = ? AND created_at > ?",
                        hash(login),
                        clock.now().minus(LOGIN_LIFETIME))
                > 0;
    }

    void signOut(Login login) {
        database.update("DELETE FROM console_login WHERE hash = ?", hash(login));
        signOutListeners.forEach(listener -> listener.accept(login));
    }

    /** For a socket, which can send no header and so offers the key in its first message. */
    public boolean acceptsPageKey(Login login, String offered) {
        return pageKey(login).matches(offered) && isSignedIn(login);
    }

    /** What the page must send along with the cookie. It cannot be worked out from the cookie. */
    Secret pageKey(Login login) {
        return new Secret(hash("page key of " + login.cookie().value()));
    }

    private String hash(Login login) {
        return hash(login.cookie().value());
    }

    private String hash(String text) {
        return Hashes.sha256(text + " " + token.value());
    }
}
