package ocbridge.common.agent;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Shows what prompts did to the project's files, and undoes it. */
public interface FileChanges extends Ability {
    record Change(String file, String patch, int additions, int deletions) {}

    record Prompt(MessageId id, String text, Instant createdAt) {}

    /** @param files all that changed in the folder while the agent worked, whoever changed them */
    record Work(Set<String> files, boolean committed) {}

    /** @param restores the files that a redo, or a further undo, puts back as they were at that time */
    record Undone(Instant at, Predicate<String> restores) {}

    /** The latest prompts that are not undone, newest first. */
    List<Prompt> lastPrompts(Session session, int count);

    List<Change> changes(Session session, MessageId prompt);

    /** What the steps that ended since that time did. */
    Work workSince(Session session, Instant since);

    /** Empty if nothing is undone. */
    Optional<Undone> undone(Session session);

    /** Takes back that prompt and all after it, files included. The next prompt makes it final. */
    void undo(Session session, MessageId prompt);

    /** Brings back all that is undone. */
    void redo(Session session);
}
