package ocbridge.proxy;

import static java.util.Objects.requireNonNullElse;

import io.javalin.http.Context;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import ocbridge.common.action.Deciding;
import ocbridge.common.action.Stopping;
import ocbridge.common.action.TurnQueries;
import ocbridge.common.agent.Ask;
import ocbridge.common.concurrent.Scheduler;
import ocbridge.common.request.Answers;
import ocbridge.common.request.Request;
import ocbridge.common.storage.Database;
import ocbridge.proxy.screen.Charset;

/** The routes under {@code /ask/{jobId}}. */
record JobRoutes(
        Database database,
        TurnQueries turns,
        Stopping stopping,
        Deciding deciding,
        Scheduler scheduler,
        ProxySettings settings,
        TurtleAuthenticator authenticator,
        TurtleConversations turtles,
        JobReader reader) {
    /** CC:Tweaked times out after 60 s of silence at most, as do most reverse proxies. */
    private static final int LONGEST_WAIT_SECONDS = 50;

    void status(Context context) {
        Job job = find(context);
        Instant deadline = scheduler.now().plus(waitOf(context));
        int offset = number(context, "offset");
        String cursor = requireNonNullElse(context.queryParam("cursor"), "");
        // With no cursor, wait for the next change, unless a question is open: that is returned at once.
        String seen = cursor.isEmpty()
                        && reader.read(job, "", offset) instanceof JobStatus.Unfinished now
                        && now.questionId() == null
                ? now.cursor()
                : cursor;
        context.future(() -> reader.updates()
                .await(
                        job.turn(),
                        deadline,
                        () -> reader.read(job, cursor, offset),
                        status -> !(status instanceof JobStatus.Unfinished unfinished
                                && unfinished.cursor().equals(seen)))
                .thenAccept(context::json));
    }

    void stop(Context context) {
        Job job = find(context);
        stopping.stop(job.turn());
        context.json(reader.read(job, "", 0));
    }

    /** Only a question can be answered here: a turtle never approves a permission. */
    void answer(Context context) {
        Job job = find(context);
        RequestFields fields = RequestFields.read(context, settings.maxBodyBytes());
        String questionId = fields.label("questionId", AskRequest.MAX_LABEL)
                .orElseThrow(() -> RequestFields.invalid("questionId is missing."));
        List<String> typed = fields.texts("answers", settings.maxPromptChars());
        database.atomically(() -> {
            Request request = turns.find(job.turn()).filter(turn -> !turn.isFinished()).stream()
                    .flatMap(turn -> deciding.open(turn.conversation()).stream())
                    .filter(open -> open.nextQuestion().isPresent()
                            && JobReader.questionId(open).equals(questionId))
                    .findFirst()
                    .orElseThrow(() -> new ApiError(ErrorCode.NOT_FOUND, "That question is not open."));
            Ask.Question question = request.nextQuestion().orElseThrow();
            List<String> choice = Answers.parse(
                            question,
                            typed.stream()
                                    .map(text -> toOptionNumber(text, question, job.charset()))
                                    .toList())
                    .orElseThrow(() -> RequestFields.invalid("That question takes a single choice."));
            Caller caller = authenticator.authenticate(context);
            turtles.countAnswer(caller);
            deciding.answer(caller.actor(), request, choice);
        });
        context.json(reader.read(job, "", 0));
    }

    /** Turns an option's label, as shown in the turtle's charset, into its number. Other text is unchanged. */
    private static String toOptionNumber(String typed, Ask.Question question, Charset charset) {
        return IntStream.range(0, question.options().size())
                .filter(i -> !Answers.isNumbers(typed)
                        && charset.text(question.options().get(i).label()).equalsIgnoreCase(typed.strip()))
                .mapToObj(i -> Integer.toString(i + 1))
                .findFirst()
                .orElse(typed);
    }

    private Job find(Context context) {
        Job job = reader.jobs().get(authenticator.authenticate(context), context.pathParam("jobId"));
        RequestLog.note(context, "turn", job.turn());
        return job;
    }

    static Duration waitOf(Context context) {
        return Duration.ofSeconds(Math.min(LONGEST_WAIT_SECONDS, number(context, "wait")));
    }

    private static int number(Context context, String name) {
        String value = requireNonNullElse(context.queryParam(name), "0");
        if (!value.matches("\\d{1,9}")) {
            throw RequestFields.invalid(name + " must be a whole number, 0 or more.");
        }
        return Integer.parseInt(value);
    }
}
