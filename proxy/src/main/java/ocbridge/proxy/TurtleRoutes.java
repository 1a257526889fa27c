package ocbridge.proxy;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.javalin.http.Context;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import ocbridge.common.action.AgentHealth;
import ocbridge.common.concurrent.Scheduler;
import ocbridge.common.storage.Database;
import ocbridge.common.text.Texts;
import org.jspecify.annotations.Nullable;

/** The routes {@code /health}, {@code /session} and {@code /ask}. */
record TurtleRoutes(
        Database database,
        AgentHealth health,
        Scheduler scheduler,
        ProxySettings settings,
        TurtleAuthenticator authenticator,
        TurtleConversations turtles,
        JobReader reader) {
    record Health(String proxy, String opencode) {}

    record NewSession(String sessionId) {}

    record Accepted(String jobId, String sessionId) {}

    /** The job is named only if there is more to fetch. */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    record AskReply(
            String sessionId,
            String reply,
            boolean truncated,
            @Nullable String jobId,
            @Nullable Integer nextOffset) {}

    void health(Context context) {
        context.future(() -> health.check()
                .thenAccept(server -> context.json(new Health("ok", server.isPresent() ? "up" : "down"))));
    }

    void newSession(Context context) {
        Caller caller = authenticator.authenticate(context);
        String title = RequestFields.read(context, settings.maxBodyBytes())
                .label("title", AskRequest.MAX_LABEL)
                .filter(text -> !text.isBlank())
                .orElse("Turtle");
        context.future(() -> turtles.openSession(caller, title).thenAccept(session -> {
            RequestLog.note(context, "session", session);
            context.json(new NewSession(session.value()));
        }));
    }

    void ask(Context context) {
        Instant deadline = scheduler.now().plus(settings.requestTimeout());
        Caller caller = authenticator.authenticate(context);
        boolean polled = switch (requireNonNullElse(context.queryParam("async"), "0")) {
            case "1", "true" -> true;
            case "0", "false" -> false;
            default -> throw RequestFields.invalid("async must be 1 or 0.");
        };
        RequestFields fields = RequestFields.read(context, settings.maxBodyBytes());
        AskRequest request = AskRequest.from(fields, polled, settings.maxPromptChars());
        RequestLog.note(context, "promptChars", Texts.length(request.prompt()));
        context.future(() -> turtles.ask(caller, request).thenCompose(job -> respond(context, request, job, deadline)));
    }

    private CompletableFuture<?> respond(Context context, AskRequest request, Job job, Instant deadline) {
        RequestLog.note(context, "session", job.session());
        if (request.polled()) {
            database.flush();
            return CompletableFuture.completedFuture(context.status(202)
                    .json(new Accepted(job.id(), job.session().value())));
        }
        return reader.updates()
                .await(
                        job.turn(),
                        deadline,
                        () -> reader.read(job, "", 0),
                        status -> !(status instanceof JobStatus.Unfinished))
                .thenAccept(status -> answer(context, request, job, status));
    }

    private void answer(Context context, AskRequest request, Job job, JobStatus status) {
        if (status instanceof JobStatus.Done done) {
            RequestLog.note(context, "replyChars", Texts.length(done.reply()));
            context.json(new AskReply(
                    done.sessionId(),
                    done.reply(),
                    done.truncated(),
                    done.truncated() ? job.id() : null,
                    done.nextOffset()));
            if (!done.truncated() && request.requestKey() == null) {
                // Nobody can ask for this reply again.
                scheduler.execute(() -> reader.jobs().dropReply(job));
            }
        } else if (status instanceof JobStatus.Unfinished) {
            throw new ApiError(ErrorCode.UPSTREAM_TIMEOUT, "The agent is still working.").in(job);
        } else {
            throw (status instanceof JobStatus.Failed
                            ? ApiError.of(reader.jobs().result(job).failure())
                            : ApiError.stopped())
                    .in(job);
        }
    }
}
