package ocbridge.proxy;

import io.javalin.http.Context;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import ocbridge.common.actor.Actor;
import ocbridge.common.token.TurtleTokens;
import org.eclipse.jetty.server.Request;
import org.jspecify.annotations.Nullable;

/** Tells who is calling. */
record TurtleAuthenticator(ProxySettings settings, TurtleTokens tokens) {
    private static final String BEARER = "Bearer ";

    Caller authenticate(Context context) {
        return findCaller(context::header).orElseThrow(() -> {
            context.header("WWW-Authenticate", "Bearer");
            return new ApiError(ErrorCode.UNAUTHORIZED, "The token is missing or wrong.");
        });
    }

    /** Runs before any route. A failed lookup is left for {@link #authenticate} to report as JSON. */
    boolean hasValidToken(Request request) {
        try {
            return findCaller(request.getHeaders()::get).isPresent();
        } catch (RuntimeException e) {
            return false;
        }
    }

    /** Either header will do: a reverse proxy may use {@code Authorization} for its own login. */
    private Optional<Caller> findCaller(Function<String, @Nullable String> header) {
        Stream<String> bearer = Stream.ofNullable(header.apply("Authorization"))
                .filter(value -> value.regionMatches(true, 0, BEARER, 0, BEARER.length()))
                .map(value -> value.substring(BEARER.length()));
        return Stream.concat(bearer, Stream.ofNullable(header.apply("X-Proxy-Token")))
                .flatMap(token -> identify(token.strip()).stream())
                .findFirst();
    }

    private Optional<Caller> identify(String secret) {
        if (settings.token().matches(secret)) {
            return Optional.of(new Caller(
                    TurtleTokens.SHARED_OWNER,
                    Actor.turtleToken(TurtleTokens.SHARED_NAME),
                    settings.promptsPerMinute(),
                    settings.turnsAtOnce()));
        }
        return tokens.matching(secret)
                .map(token -> new Caller(
                        token.owner(),
                        Actor.turtleToken(token.name()),
                        token.perMinute() == 0 ? settings.promptsPerMinute() : token.perMinute(),
                        token.atOnce() == 0 ? settings.turnsAtOnce() : token.atOnce()));
    }
}
