package ocbridge.common.opencode;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What OpenCode offers beside prompts. Of models and providers only names come out: the rest holds API keys. */
public interface Workbench {
    /** A root session. {@code toolless} marks one in which every tool is denied, as a turtle's is. */
    record Listed(Session session, String title, Instant updated, double cost, boolean toolless) {}

    /**
     * @param runsUnasked whether it is known to run shell commands that a session's rules do not reach
     * @param unaskingAgents those that would, if its arguments called them with {@code @}
     */
    record Routine(String name, boolean runsUnasked, List<String> unaskingAgents) {}

    record Change(String file, String patch, int additions, int deletions) {}

    record Prompt(MessageId id, String text, Instant createdAt) {}

    /** @param files all that changed in the folder while the agent worked, whoever changed them */
    record Work(Set<String> files, boolean committed) {}

    /** @param restores the files that a redo, or a further undo, puts back as they were at that time */
    record Undone(Instant at, Predicate<String> restores) {}

    List<ModelRef> models(@Nullable String directory);

    /** Those that a person may talk to. */
    List<String> agents(@Nullable String directory);

    /** Commands and skills. */
    List<Routine> routines(@Nullable String directory, @Nullable String agent);

    /** OpenCode's own name for that folder, or for its default one. */
    String folder(@Nullable String directory);

    /** The latest root sessions of one folder. */
    List<Listed> sessions(String folder);

    /** The latest prompts that are not undone, newest first. */
    List<Prompt> lastPrompts(Session session, int count);

    /** What the steps that ended since that time did. Like every time here, it is on OpenCode's clock. */
    Work workSince(Session session, Instant since);

    /** Empty if nothing is undone. */
    Optional<Undone> undone(Session session);

    List<Change> changes(Session session, MessageId prompt);

    Transcript transcript(Session session, int messages);

    /** In dollars, its subagents included. */
    double cost(Session session);

    /** Takes back that prompt and all after it, files included. The next prompt makes it final. */
    void undo(Session session, MessageId prompt);

    /** Brings back all that is undone. */
    void redo(Session session);

    /** When the latest message was made. Unlike that message's id, this outlives an undo. */
    Instant mark(Session session);

    /** Starts a command or skill, and does not wait for its end. Never repeat it. */
    void run(Session session, SessionSetup setup, String name, String arguments);

    /** Starts a compaction, and does not wait for its end. Never repeat it. */
    void compact(Session session, SessionSetup setup);

    /** Empty if no command has left a trace since the mark. */
    Optional<Reply> readRun(Session session, Instant mark);

    Optional<Reply> readCompaction(Session session, Instant mark);

    /** Stops the subagents to which a command was {@link Reply.Stage#DELEGATED}. */
    default void interruptDelegates(Session session, Instant mark) {}
}
