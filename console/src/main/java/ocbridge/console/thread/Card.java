package ocbridge.console.thread;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import ocbridge.common.agent.Transcript;
import ocbridge.common.request.Request;
import ocbridge.console.Words;
import org.jspecify.annotations.Nullable;

/**
 * An entry with all that its look depends on, so that equal cards render alike.
 *
 * @param folder the project's, or nothing
 * @param state a tool call's. Any other entry is done
 */
public record Card(Transcript.Entry entry, String folder, State state) {
    public enum State {
        WAITING("waiting", "en attente"),
        RUNNING("running", "en cours"),
        UNFINISHED("unfinished", "inachevé"),
        DONE("done", "terminé"),
        FAILED("failed", "échec"),
        DENIED("denied", "refusé");

        private final String english;
        private final String french;

        State(String english, String french) {
            this.english = english;
            this.french = french;
        }

        public String label(Words words) {
            return words.say(english, french);
        }
    }

    /** @param busy whether the conversation has a turn under way */
    public static Card of(Transcript.Entry entry, @Nullable String folder, boolean busy, List<Request> open) {
        State state = entry instanceof Transcript.ToolCall call ? stateOf(call, busy, open) : State.DONE;
        return new Card(entry, requireNonNullElse(folder, ""), state);
    }

    private static State stateOf(Transcript.ToolCall call, boolean busy, List<Request> open) {
        return switch (call.status()) {
            case DONE -> State.DONE;
            case FAILED -> State.FAILED;
            case DENIED -> State.DENIED;
            case RUNNING -> {
                if (open.stream().anyMatch(request -> call.call().equals(request.call()))) {
                    yield State.WAITING;
                }
                yield busy ? State.RUNNING : State.UNFINISHED;
            }
        };
    }

    /** On a phone, the folder's path would crowd out the file's name. */
    public String withoutFolder(String subject) {
        return !folder.isEmpty() && subject.startsWith(folder + "/") ? subject.substring(folder.length() + 1) : subject;
    }
}
