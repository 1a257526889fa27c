package ocbridge.proxy;

import io.javalin.http.Context;
import java.util.Optional;
import java.util.stream.Stream;
import ocbridge.common.actor.Actor;
import ocbridge.common.token.TurtleTokens;

/** Tells who is calling. */
record TurtleAuthenticator(ProxySettings settings, TurtleTokens tokens) {
    private static final String BEARER = "Bearer ";

    /** Either header will do: a reverse proxy may use {@code Authorization} for its own login. */
    Caller authenticate(Context context) {
        Stream<String> bearer = Stream.ofNullable(context.header("Authorization"))
                .filter(value -> value.regionMatches(true, 0, BEARER, 0, BEARER.length()))
                .map(value -> value.substring(BEARER.length()));
        return Stream.concat(bearer, Stream.ofNullable(context.header("X-Proxy-Token")))
                .flatMap(token -> identify(token.strip()).stream())
                .findFirst()
                .orElseThrow(() -> {
                    context.header("WWW-Authenticate", "Bearer");
                    return new ApiError(ErrorCode.UNAUTHORIZED, "The token is missing or wrong.");
                });
    }

    private Optional<Caller> identify(String secret) {
        if (settings.token().matches(secret)) {
            return Optional.of(new Caller(
                    "shared", Actor.turtleToken("PROXY_TOKEN"), settings.promptsPerMinute(), settings.turnsAtOnce()));
        }
        return tokens.matching(secret)
                .map(token -> new Caller(
                        token.owner(),
                        Actor.turtleToken(token.name()),
                        token.perMinute() == 0 ? settings.promptsPerMinute() : token.perMinute(),
                        token.atOnce() == 0 ? settings.turnsAtOnce() : token.atOnce()));
    }
}
