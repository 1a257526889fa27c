package ocbridge.common.turtle;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import ocbridge.common.text.Texts;
import org.jspecify.annotations.Nullable;

/**
 * What has become of an order.
 *
 * @param actions how many are known to be done
 * @param step the steps before this one are wholly done, and it was done {@code times} times
 * @param unknown one more action, which may or may not have happened
 */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
record Report(
        Status status,
        int actions,
        @Nullable Integer step,
        @Nullable Integer times,
        @Nullable String unknown,
        @Nullable String reason,
        @Nullable List<Result> results,
        @Nullable String output) {
    private static final int MAX_TEXT = 200;
    private static final int MAX_REASON = 500;
    private static final int MAX_OUTPUT = 4000;

    enum Status {
        RUNNING,
        DONE,
        FAILED,
        STOPPED,
        INTERRUPTED,
        REFUSED,
        /** The turtle never had it. */
        NOT_SENT,
        /** The turtle had it, and no longer knows of it. */
        LOST
    }

    record Result(int step, String value) {}

    static Report of(Status status, String reason) {
        return new Report(status, 0, null, null, null, reason, null, null);
    }

    static Report read(JsonNode report) {
        Status status = switch (report.path("status").asText()) {
            case "running" -> Status.RUNNING;
            case "done" -> Status.DONE;
            case "failed" -> Status.FAILED;
            case "stopped" -> Status.STOPPED;
            case "interrupted" -> Status.INTERRUPTED;
            case "refused" -> Status.REFUSED;
            default -> Status.LOST;
        };
        boolean namesStep = report.has("step") && status != Status.DONE;
        return new Report(
                status,
                report.path("actions").asInt(),
                namesStep ? Integer.valueOf(report.path("step").asInt()) : null,
                namesStep ? Integer.valueOf(report.path("times").asInt()) : null,
                Untrusted.optionalLine(report.path("unknown"), Untrusted.MAX_NAME),
                Untrusted.optionalLine(report.path("reason"), MAX_REASON),
                Untrusted.list(
                        report.path("results"),
                        Task.MAX_STEPS,
                        result -> new Result(
                                result.path("step").asInt(), Untrusted.line(result.path("value"), MAX_TEXT))),
                Texts.tail(Texts.visible(Texts.tail(report.path("output").asText(""), MAX_OUTPUT)), MAX_OUTPUT));
    }
}
