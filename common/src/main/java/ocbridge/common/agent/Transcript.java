package ocbridge.common.agent;

import java.util.List;
import java.util.stream.Stream;

/**
 * The latest part of a session, for people to read. Users and the model wrote all of it.
 *
 * @param entries oldest first
 */
public record Transcript(List<Entry> entries, List<Activity.Step> plan, boolean hasEarlier) {
    public static final Transcript EMPTY = new Transcript(List.of(), List.of(), false);

    public sealed interface Entry {
        /** Stays the same while the entry grows. */
        String id();
    }

    public record Prompt(String id, String text, List<String> files) implements Entry {}

    public record Text(String id, String markdown) implements Entry {}

    public record Reasoning(String id, String text) implements Entry {}

    /**
     * @param output what it has printed so far, escape sequences included
     * @param patch a unified diff, or nothing
     * @param deniedByRule whether one of the agent's own rules refused it, so that nobody was asked
     */
    public record ToolCall(
            String id,
            AgentRequests.CallId call,
            String name,
            Kind kind,
            String subject,
            Status status,
            String input,
            String output,
            String patch,
            boolean deniedByRule)
            implements Entry {}

    /** An event in the session, such as a provider's error. */
    public record Note(String id, String text) implements Entry {}

    /** Where the earlier messages were replaced by a summary. */
    public record Summarised(String id) implements Entry {}

    public enum Kind {
        COMMAND,
        /** It replaced a file whose earlier text is not known, so its patch shows only the new text. */
        OVERWRITE,
        OTHER
    }

    public enum Status {
        RUNNING,
        DONE,
        FAILED,
        DENIED
    }

    /** The agent stores a text only once it is whole, so what has streamed so far is added at the end. */
    public List<Entry> with(String streamed) {
        String stored = entries.stream()
                .filter(entry -> entry instanceof Text || entry instanceof Prompt)
                .reduce((earlier, later) -> later)
                .map(last -> last instanceof Text text ? text.markdown() : "")
                .orElse("");
        return stored.contains(streamed.strip())
                ? entries
                : Stream.concat(entries.stream(), Stream.of(new Text("streaming", streamed)))
                        .toList();
    }
}
