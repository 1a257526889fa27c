package ocbridge.console.access;

import static java.util.Objects.requireNonNullElse;

import io.javalin.http.Context;
import io.javalin.http.Cookie;
import io.javalin.http.HandlerType;
import io.javalin.http.SameSite;
import java.time.Duration;
import java.util.regex.Pattern;
import ocbridge.console.ConsoleSettings;
import ocbridge.console.Parameters;
import ocbridge.console.Refusal;
import okhttp3.HttpUrl;
import org.eclipse.jetty.server.Request;
import org.jspecify.annotations.Nullable;

/** Every call passes here first. A script shows the token; a browser, its cookie and where it comes from. */
public record AccessGuard(Logins logins, ConsoleSettings settings) {
    private static final String PAGE_KEY = "X-Page-Key";
    private static final String POLICY =
            "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';"
                    + " form-action 'self'; base-uri 'none'; frame-ancestors 'none'";
    /** No other site can make these names point at this machine. */
    private static final Pattern NOT_REBINDABLE = Pattern.compile("localhost|[\\d.]+|.*:.*");

    public void guard(Context context) {
        context.header("Content-Security-Policy", POLICY)
                .header("X-Content-Type-Options", "nosniff")
                .header("Referrer-Policy", "same-origin")
                .header("Cross-Origin-Resource-Policy", "same-origin")
                .header("Cache-Control", "no-store");
        if (showsToken(context.header("Authorization"))) {
            return;
        }
        boolean isOpen = context.path().equals("/login") || context.path().matches("/assets/[\\w-]+\\.\\w+");
        if (!isOpen && !logins.isSignedIn(cookie(context))) {
            boolean wantsPage =
                    context.method().equals(HandlerType.GET) && context.path().matches("/|/sessions/\\d+");
            if (!wantsPage) {
                throw new Refusal(401, "Sign in, or send Authorization: Bearer and the ADMIN_TOKEN.");
            }
            context.redirect("/login");
            context.skipRemainingHandlers();
            return;
        }
        requireOwnSite(context);
        // Every server on this host gets the cookie, one that the agent wrote included. The page's storage is per port.
        if (!isOpen
                && !context.method().equals(HandlerType.GET)
                && !logins.pageKey(cookie(context)).matches(requireNonNullElse(context.header(PAGE_KEY), ""))) {
            throw new Refusal(401, "Sign in again.");
        }
    }

    /** Asked before a body is taken in, so that a stranger cannot fill the memory. */
    public boolean knows(Request request) {
        String name = cookieName(Request.getLocalPort(request));
        return showsToken(request.getHeaders().get("Authorization"))
                || Request.getCookies(request).stream()
                        .anyMatch(cookie -> cookie.getName().equals(name) && logins.isSignedIn(cookie.getValue()));
    }

    private boolean showsToken(@Nullable String authorization) {
        return authorization != null
                && authorization.startsWith("Bearer ")
                && logins.isToken(authorization.substring("Bearer ".length()));
    }

    private void requireOwnSite(Context context) {
        HttpUrl here = HttpUrl.parse("http://" + context.host());
        HttpUrl published = settings.publicUrl();
        if (here == null
                || !(NOT_REBINDABLE.matcher(here.host()).matches()
                        || here.host().equalsIgnoreCase(settings.host())
                        || (published != null && here.host().equals(published.host())))) {
            throw new Refusal(403, "The console is not served under that name. Set ADMIN_PUBLIC_URL to its address.");
        }
        HttpUrl origin = HttpUrl.parse(requireNonNullElse(context.header("Origin"), ""));
        if (!context.method().equals(HandlerType.GET)
                && (origin == null || !(origin.equals(here) || origin.equals(published)))) {
            throw new Refusal(403, "That call came from another site. Behind a reverse proxy, set ADMIN_PUBLIC_URL.");
        }
    }

    public void signIn(Context context) {
        String cookie = logins.signIn(Parameters.field(context, "token"))
                .orElseThrow(
                        () -> new Refusal(403, "That is not the ADMIN_TOKEN, or the link was used or is too old."));
        setCookie(context.header(PAGE_KEY, logins.pageKey(cookie).value()), cookie, Logins.LASTS);
    }

    public void signOut(Context context) {
        logins.signOut(cookie(context));
        setCookie(context, "", Duration.ZERO);
    }

    private static void setCookie(Context context, String value, Duration lasts) {
        boolean secure = requireNonNullElse(context.header("Origin"), "").startsWith("https:");
        context.cookie(new Cookie(
                        cookieName(context.req().getLocalPort()),
                        value,
                        "/",
                        (int) lasts.toSeconds(),
                        secure,
                        true,
                        null,
                        SameSite.STRICT))
                .status(204);
    }

    private static String cookie(Context context) {
        return requireNonNullElse(context.cookie(cookieName(context.req().getLocalPort())), "");
    }

    /** Browsers share cookies between ports, so two daemons would sign each other out. */
    private static String cookieName(int port) {
        return "ocbridge-" + port;
    }
}
