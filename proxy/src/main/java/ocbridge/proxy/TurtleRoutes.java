package ocbridge.proxy;

import io.javalin.http.Context;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import ocbridge.common.Core;
import ocbridge.common.opencode.SessionId;
import ocbridge.common.text.Texts;
import ocbridge.common.turn.Outcome;

/** The handlers of the turtle API. A turtle that waits holds no thread. */
final class TurtleRoutes {
    record Health(String proxy, String opencode) {}

    record NewSession(String sessionId) {}

    record AskReply(String sessionId, String reply, boolean truncated) {}

    private static final String SHARED_TOKEN_OWNER = "shared";
    private static final String BEARER = "Bearer ";

    private final Core core;
    private final ProxySettings settings;
    private final Turtles turtles;

    TurtleRoutes(Core core, ProxySettings settings, Turtles turtles) {
        this.core = core;
        this.settings = settings;
        this.turtles = turtles;
    }

    void health(Context context) {
        context.future(() -> core.health()
                .check()
                .thenAccept(server -> context.json(new Health("ok", server.isPresent() ? "up" : "down"))));
    }

    void newSession(Context context) throws IOException {
        String owner = authenticate(context);
        String title = RequestFields.read(context, settings.maxBodyBytes())
                .label("title", AskRequest.MAX_LABEL)
                .filter(text -> !text.isBlank())
                .orElse("Turtle");
        SessionId session = turtles.openSession(owner, title);
        RequestLog.note(context, "session", session);
        context.json(new NewSession(session.value()));
    }

    void ask(Context context) throws IOException {
        Instant deadline = core.scheduler().now().plus(settings.requestTimeout());
        String owner = authenticate(context);
        AskRequest request =
                AskRequest.from(RequestFields.read(context, settings.maxBodyBytes()), settings.maxPromptChars());
        RequestLog.note(context, "promptChars", Texts.length(request.prompt()));
        Turtles.Asked asked = turtles.ask(owner, request);
        RequestLog.note(context, "session", asked.session());
        long left = Duration.between(core.scheduler().now(), deadline).toMillis();
        context.future(() -> asked.outcome()
                .thenApply(Optional::of)
                .completeOnTimeout(Optional.empty(), left, TimeUnit.MILLISECONDS)
                .thenAccept(outcome -> answer(context, asked.session(), outcome)));
    }

    private void answer(Context context, SessionId session, Optional<Outcome> ended) {
        Outcome outcome = ended.orElseThrow(
                () -> new ApiError(ErrorCode.UPSTREAM_TIMEOUT, "The agent is still working.").in(session));
        if (outcome instanceof Outcome.Done done) {
            String reply = Texts.head(done.reply(), settings.maxReplyChars());
            RequestLog.note(context, "replyChars", Texts.length(reply));
            context.json(new AskReply(
                    session.value(), reply, reply.length() < done.reply().length()));
        } else {
            throw (outcome instanceof Outcome.Failed failed
                            ? ApiError.of(failed.failure().kind())
                            : ApiError.stopped())
                    .in(session);
        }
    }

    /** Either header will do: a reverse proxy may use {@code Authorization} for its own login. */
    private String authenticate(Context context) {
        Stream<String> bearer = Stream.ofNullable(context.header("Authorization"))
                .filter(value -> value.regionMatches(true, 0, BEARER, 0, BEARER.length()))
                .map(value -> value.substring(BEARER.length()));
        if (Stream.concat(bearer, Stream.ofNullable(context.header("X-Proxy-Token")))
                .map(String::strip)
                .noneMatch(settings.token()::matches)) {
            context.header("WWW-Authenticate", "Bearer");
            throw new ApiError(ErrorCode.UNAUTHORIZED, "The token is missing or wrong.");
        }
        return SHARED_TOKEN_OWNER;
    }
}
