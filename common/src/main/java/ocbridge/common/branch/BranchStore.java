package ocbridge.common.branch;

import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import ocbridge.common.phrase.Declined;
import ocbridge.common.storage.Database;
import org.jspecify.annotations.Nullable;

/** The {@code branch} table. */
public record BranchStore(Database database, InstantSource clock) {
    /** For a backup's copy. By the time of a restore, that name may be another branch's. */
    public static final List<String> END_ALL_WORK = List.of("DELETE FROM branch WHERE discarded");

    /** The branch whose worktree is that folder. */
    public Optional<Branch> at(@Nullable String folder) {
        return folder == null
                ? Optional.empty()
                : select("NOT discarded AND folder = ?", folder).stream().findFirst();
    }

    /** The most recently used first. */
    public List<Branch> of(Path project) {
        return select("NOT discarded AND project = ?", project.toString());
    }

    public void add(Branch branch) {
        database.atomically(() -> {
            if (!select("project = ? AND name = ?", branch.project().toString(), branch.name())
                    .isEmpty()) {
                throw new Declined(BranchPhrase.EXISTS, branch.name());
            }
            database.update(
                    "INSERT INTO branch (project, name, base, folder, used_at) VALUES (?, ?, ?, ?, ?)",
                    branch.project().toString(),
                    branch.name(),
                    branch.base(),
                    branch.folder().toString(),
                    clock.instant());
        });
    }

    /** To the day, so that most prompts write nothing. */
    void touch(Branch branch) {
        database.update(
                "UPDATE branch SET used_at = ? WHERE folder = ? AND used_at < ?",
                clock.instant(),
                branch.folder().toString(),
                clock.instant().minus(Duration.ofDays(1)));
    }

    List<Branch> unusedFor(Duration time) {
        return select("NOT discarded AND used_at < ?", clock.instant().minus(time));
    }

    public void noteShownLoss(Branch branch, String loss) {
        database.update(
                "UPDATE branch SET shown_loss = ? WHERE folder = ?",
                loss,
                branch.folder().toString());
    }

    /** False unless that is the loss that was last shown. */
    public boolean markDiscarded(Branch branch, String loss) {
        return 0
                < database.update(
                        "UPDATE branch SET discarded = TRUE WHERE folder = ? AND shown_loss = ?",
                        branch.folder().toString(),
                        loss);
    }

    List<Branch> discarded() {
        return select("discarded");
    }

    void delete(Branch branch) {
        database.update("DELETE FROM branch WHERE folder = ?", branch.folder().toString());
    }

    private List<Branch> select(String condition, Object... arguments) {
        return database.list(
                row -> new Branch(
                        Path.of(row.text("project")), row.text("name"), row.text("base"), Path.of(row.text("folder"))),
                "SELECT * FROM branch WHERE " + condition + " ORDER BY used_at DESC, id DESC",
                arguments);
    }
}
