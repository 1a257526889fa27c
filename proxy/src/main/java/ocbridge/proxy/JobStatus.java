package ocbridge.proxy;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the status route answers. The fields are public names. */
sealed interface JobStatus {
    /** @param text what has streamed since the cursor that the client sent */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    record Unfinished(
            String state,
            String jobId,
            String sessionId,
            String cursor,
            String activity,
            String text,
            @Nullable String questionId,
            @Nullable Question question)
            implements JobStatus {}

    @JsonInclude(JsonInclude.Include.NON_NULL)
    record Done(
            String state,
            String jobId,
            String sessionId,
            String reply,
            boolean truncated,
            @Nullable Integer nextOffset) implements JobStatus {}

    record Failed(String state, String jobId, String sessionId, String error, String code, String message)
            implements JobStatus {}

    record Stopped(String state, String jobId, String sessionId) implements JobStatus {}

    record Question(String text, List<Choice> options, boolean multiple) {}

    record Choice(String label, String description) {}
}
