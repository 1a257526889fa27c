package ocbridge.common.branch;

import java.util.ArrayList;
import java.util.List;
import ocbridge.common.phrase.Sentence;
import ocbridge.common.text.Hashes;
import ocbridge.common.text.Texts;
import ocbridge.common.workspace.git.ChangedFile;

/**
 * What dropping a branch would lose.
 *
 * @param commits how many are not merged
 * @param unversioned the ignored files and folders in its worktree
 */
public record Loss(Work work, int commits, List<String> unversioned) {
    public boolean isNothing() {
        return work.files().isEmpty() && commits == 0 && unversioned.isEmpty();
    }

    /** Differs once anything else would be lost. */
    public String fingerprint() {
        return Hashes.sha256(work.to() + work.from() + commits + unversioned);
    }

    public List<Sentence> sentences() {
        List<Sentence> sentences = new ArrayList<>();
        if (!work.files().isEmpty()) {
            sentences.add(BranchPhrase.LOSES_FILES.with(
                    work.files().size(),
                    work.additions(),
                    work.deletions(),
                    Texts.firstNames(
                            work.files().stream().map(ChangedFile::path).toList())));
        }
        if (commits > 0) {
            sentences.add(BranchPhrase.LOSES_COMMITS.with(commits));
        }
        if (!unversioned.isEmpty()) {
            sentences.add(BranchPhrase.LOSES_IGNORED.with(Texts.firstNames(unversioned)));
        }
        return sentences.isEmpty() ? List.of(BranchPhrase.LOSES_NOTHING.with()) : sentences;
    }
}
