package ocbridge.common.control;

import java.time.Instant;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import ocbridge.common.opencode.Session;
import ocbridge.common.opencode.Workbench;

/**
 * Finds the files in which an undo or a redo would overwrite another session's work. OpenCode restores whole files, and
 * counts as a turn's every file that changed while it ran.
 */
public record UndoConflicts(Workbench workbench, Session session) {
    /** @param work of the prompts to undo, which began at {@code since} */
    public SortedSet<String> ofUndo(Workbench.Work work, Instant since) {
        // OpenCode first brings back what is undone already.
        SortedSet<String> conflicts =
                workbench.undone(session).map(this::ofRedo).orElseGet(TreeSet::new);
        if (!work.files().isEmpty()) {
            conflicts.addAll(changedByOthers(since, work.files()::contains));
        }
        return conflicts;
    }

    public SortedSet<String> ofRedo(Workbench.Undone undone) {
        return changedByOthers(undone.at(), undone.restores());
    }

    private SortedSet<String> changedByOthers(Instant since, Predicate<String> restored) {
        return workbench.sessions(session.directory()).stream()
                .filter(other -> !other.session().id().equals(session.id())
                        && other.session().directory().equals(session.directory())
                        && !other.updated().isBefore(since))
                .flatMap(other -> workbench.workSince(other.session(), since).files().stream())
                .filter(restored)
                .collect(Collectors.toCollection(TreeSet::new));
    }
}
