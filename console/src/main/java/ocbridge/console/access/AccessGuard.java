package ocbridge.console.access;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.javalin.http.Context;
import io.javalin.http.Cookie;
import io.javalin.http.HandlerType;
import io.javalin.http.SameSite;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import ocbridge.common.settings.Secret;
import ocbridge.console.ConsoleSettings;
import ocbridge.console.Parameters;
import ocbridge.console.Refusal;
import okhttp3.HttpUrl;
import org.eclipse.jetty.server.Request;
import org.jspecify.annotations.Nullable;

/** Authenticates every call: a script by the token, a browser by its cookie, host and origin. */
public record AccessGuard(Logins logins, ConsoleSettings settings) {
    private static final String PAGE_KEY = "X-Page-Key";
    private static final String CONTENT_SECURITY_POLICY =
            "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self'; connect-src 'self';"
                    + " frame-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";
    /** No other site can make these names point at this machine. */
    private static final Pattern NOT_REBINDABLE = Pattern.compile("localhost|[\\d.]+|.*:.*");

    private static final Pattern PAGE =
            Pattern.compile("(/|/turtles|/usage|/routines|/sessions/\\d+(?:/[a-z]+)?)(\\?[!-~]*)?");

    public void guard(Context context) {
        context.header("Content-Security-Policy", CONTENT_SECURITY_POLICY)
                .header("X-Content-Type-Options", "nosniff")
                .header("Referrer-Policy", "same-origin")
                .header("Cross-Origin-Resource-Policy", "same-origin")
                .header("Cache-Control", "no-store");
        if (hasToken(context.header("Authorization"))) {
            return;
        }
        boolean isPublic = context.path().equals("/login") || context.path().matches("/assets/[\\w-]+\\.\\w+");
        if (!isPublic && !logins.isSignedIn(login(context))) {
            boolean isPage = context.method().equals(HandlerType.GET)
                    && PAGE.matcher(context.path()).matches();
            if (!isPage && !Parameters.wantsPage(context)) {
                throw new Refusal(
                        401,
                        "Sign in, or send Authorization: Bearer and the ADMIN_TOKEN.",
                        "Connectez-vous, ou envoyez Authorization: Bearer et l’ADMIN_TOKEN.");
            }
            String asked = context.path() + (context.queryString() == null ? "" : "?" + context.queryString());
            context.redirect(asked.equals("/") ? "/login" : "/login?next=" + URLEncoder.encode(asked, UTF_8));
            context.skipRemainingHandlers();
            return;
        }
        requireOwnHost(context);
        if (!context.method().equals(HandlerType.GET)) {
            requireOwnOrigin(context);
        }
        // Every server on this host gets the cookie, one that the agent wrote included. The page's storage is per port.
        // Signing out must work when that storage is gone.
        if (!isPublic
                && !context.path().equals("/logout")
                && !context.method().equals(HandlerType.GET)
                && !logins.pageKey(login(context)).matches(requireNonNullElse(context.header(PAGE_KEY), ""))) {
            throw new Refusal(401, "Sign in again.", "Reconnectez-vous.");
        }
    }

    /**
     * Checks the cookie, host and origin of a socket's upgrade, which {@link #guard} does not see. The socket must still
     * pass {@link Logins#acceptsPageKey} before it acts.
     */
    public Login guardSocket(Context upgrade) {
        Login login = login(upgrade);
        if (!logins.isSignedIn(login)) {
            throw new Refusal(401, "Sign in again.", "Reconnectez-vous.");
        }
        requireOwnHost(upgrade);
        requireOwnOrigin(upgrade);
        return login;
    }

    /** Says, for a call that has passed the guard and goes on for long, whether it would still pass. */
    public BooleanSupplier accessOf(Context context) {
        Login login = login(context);
        return hasToken(context.header("Authorization")) ? () -> true : () -> logins.isSignedIn(login);
    }

    /** Checked before a body is buffered, so that a stranger cannot fill the memory. */
    public boolean isAuthenticated(Request request) {
        String name = cookieName(Request.getLocalPort(request));
        return hasToken(request.getHeaders().get("Authorization"))
                || Request.getCookies(request).stream()
                        .anyMatch(cookie -> cookie.getName().equals(name)
                                && logins.isSignedIn(new Login(new Secret(cookie.getValue()))));
    }

    private boolean hasToken(@Nullable String authorization) {
        return authorization != null
                && authorization.startsWith("Bearer ")
                && logins.isToken(authorization.substring("Bearer ".length()));
    }

    private void requireOwnHost(Context context) {
        HttpUrl here = HttpUrl.parse("http://" + context.host());
        HttpUrl published = settings.publicUrl();
        if (here == null
                || !(NOT_REBINDABLE.matcher(here.host()).matches()
                        || here.host().equalsIgnoreCase(settings.host())
                        || (published != null && here.host().equals(published.host())))) {
            throw new Refusal(
                    403,
                    "The console is not served under that name. Set ADMIN_PUBLIC_URL to its address.",
                    "La console n’est pas servie sous ce nom. Mettez son adresse dans ADMIN_PUBLIC_URL.");
        }
    }

    private void requireOwnOrigin(Context context) {
        HttpUrl here = HttpUrl.parse("http://" + context.host());
        HttpUrl origin = HttpUrl.parse(requireNonNullElse(context.header("Origin"), ""));
        if (origin == null || !(origin.equals(here) || origin.equals(settings.publicUrl()))) {
            throw new Refusal(
                    403,
                    "That call came from another site. Behind a reverse proxy, set ADMIN_PUBLIC_URL.",
                    "Cet appel vient d’un autre site. Derrière un proxy inverse, réglez ADMIN_PUBLIC_URL.");
        }
    }

    /** Where to go after signing in. Anybody can write the link, so it is only ever one of the console's pages. */
    public static String pageAskedFor(Context context) {
        String next = Parameters.query(context, "next");
        return PAGE.matcher(next).matches() ? next : "/";
    }

    public void signIn(Context context) {
        Login login = logins.signIn(Parameters.field(context, "token"), login(context))
                .orElseThrow(() -> new Refusal(
                        403,
                        "That is not the ADMIN_TOKEN, or the link was used or is too old.",
                        "Ce n’est pas l’ADMIN_TOKEN, ou bien le lien a déjà servi ou est trop ancien."));
        context.header(PAGE_KEY, logins.pageKey(login).value());
        setCookie(context, login.cookie().value(), Logins.LOGIN_LIFETIME);
    }

    public void signOut(Context context) {
        logins.signOut(login(context));
        setCookie(context, "", Duration.ZERO);
    }

    private static void setCookie(Context context, String value, Duration lifetime) {
        boolean secure = requireNonNullElse(context.header("Origin"), "").startsWith("https:");
        context.cookie(new Cookie(
                        cookieName(context.req().getLocalPort()),
                        value,
                        "/",
                        (int) lifetime.toSeconds(),
                        secure,
                        true,
                        null,
                        SameSite.STRICT))
                .status(204);
    }

    /** The login that the call claims, unchecked. A script's is one that never signs out. */
    public static Login login(Context context) {
        String cookie = context.cookie(cookieName(context.req().getLocalPort()));
        return new Login(new Secret(requireNonNullElse(cookie, "")));
    }

    /** Browsers share cookies between ports, so two daemons would sign each other out. */
    private static String cookieName(int port) {
        return "ocbridge-" + port;
    }
}
