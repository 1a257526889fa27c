package ocbridge.proxy;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import ocbridge.common.action.Deciding;
import ocbridge.common.agent.Activity;
import ocbridge.common.agent.Ask;
import ocbridge.common.request.Request;
import ocbridge.common.text.Texts;
import ocbridge.proxy.screen.Charset;

/** Puts together what is stored of a job and what its turn is doing. */
record JobReader(Jobs jobs, Deciding deciding, JobUpdates updates, int maxReplyChars) {
    /** A cursor holds all that is needed to tell what is new, so the proxy remembers nothing about a client. */
    private static final Pattern CURSOR = Pattern.compile("\\w+-(\\d{1,9})-(\\w+)");

    static String questionId(Request request) {
        return request.id() + "-" + request.answers().size();
    }

    JobStatus read(Job job, String cursor, int offset) {
        Jobs.Result result = jobs.result(job);
        String session = job.session().value();
        return switch (result.state()) {
            case QUEUED, SUBMITTED -> unfinished(job, deciding.open(result.conversation()), cursor);
            case DONE -> page(job, result.reply(), offset);
            case STOPPED -> new JobStatus.Stopped("stopped", job.id(), session);
            case FAILED -> {
                if (!result.reply().isEmpty()) {
                    yield page(job, result.reply(), offset);
                }
                ApiError.Body error = ApiError.of(result.failure()).body();
                yield new JobStatus.Failed("failed", job.id(), session, error.error(), error.code(), error.message());
            }
        };
    }

    private JobStatus page(Job job, String reply, int offset) {
        String rest = reply.substring(Texts.head(reply, offset).length());
        String page = Texts.head(rest, maxReplyChars);
        boolean truncated = page.length() < rest.length();
        return new JobStatus.Done(
                "done", job.id(), job.session().value(), page, truncated, truncated ? offset + maxReplyChars : null);
    }

    private JobStatus unfinished(Job job, List<Request> open, String cursor) {
        Activity activity = updates.activity(job.turn());
        String state = open.isEmpty() ? "running" : "waiting";
        String tool = requireNonNullElse(activity.tool(), "");
        Optional<Request> asking = open.stream()
                .filter(request -> request.nextQuestion().isPresent())
                .findFirst();
        String questionId = asking.map(JobReader::questionId).orElse(null);
        String text = activity.text();
        Charset charset = job.charset();
        return new JobStatus.Unfinished(
                state,
                job.id(),
                job.session().value(),
                digest(state + tool + questionId) + "-" + text.length() + "-" + digest(text),
                charset.text(tool),
                Texts.tail(charset.text(textSinceCursor(text, cursor)), maxReplyChars),
                questionId,
                asking.flatMap(Request::nextQuestion)
                        .map(question -> describe(question, charset))
                        .orElse(null));
    }

    /** Returns the whole text if the agent has moved on to another message. */
    private static String textSinceCursor(String text, String cursor) {
        Matcher seen = CURSOR.matcher(cursor);
        int length = seen.matches() ? Integer.parseInt(seen.group(1)) : 0;
        return length > 0
                        && length <= text.length()
                        && digest(text.substring(0, length)).equals(seen.group(2))
                ? text.substring(length)
                : text;
    }

    private static String digest(String text) {
        return Integer.toHexString(text.hashCode());
    }

    private static JobStatus.Question describe(Ask.Question question, Charset charset) {
        return new JobStatus.Question(
                charset.markdown(question.text()),
                question.options().stream()
                        .map(option ->
                                new JobStatus.Choice(charset.text(option.label()), charset.text(option.description())))
                        .toList(),
                question.multiple());
    }
}
