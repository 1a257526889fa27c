package ocbridge.common.turn;

import java.util.List;
import ocbridge.common.failure.Failure;

/**
 * A prompt of the admin's that can be sent again.
 *
 * @param prompt as its {@code task} stores it
 * @param files the names of its attachments
 * @param mayHaveRun whether the agent had it, or may have
 */
public record FailedPrompt(
        TurnId turn, Turn.Task task, String prompt, List<String> files, Failure failure, boolean mayHaveRun) {
    public String asTyped() {
        return task == Turn.Task.COMMAND ? ("/" + prompt.replaceFirst("\n", " ")).strip() : prompt;
    }
}
