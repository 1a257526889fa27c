package ocbridge.common.branch;

import java.util.List;
import ocbridge.common.phrase.Phrase;
import ocbridge.common.phrase.Sentence;
import ocbridge.common.text.Texts;
import ocbridge.common.workspace.git.ChangedFile;
import ocbridge.common.workspace.git.Checkout;

/**
 * The work in a checkout at one moment: on a branch all that is not merged, and otherwise all that is not committed.
 *
 * @param from the commit or tree that it is compared with
 * @param to the tree of the files
 */
public record Work(Checkout checkout, String from, String to, List<ChangedFile> files) {
    static Work since(Checkout checkout, String from) {
        String to = checkout.snapshot();
        return new Work(checkout, from, to, checkout.compare(from, to));
    }

    public int additions() {
        return files.stream().mapToInt(ChangedFile::additions).sum();
    }

    public int deletions() {
        return files.stream().mapToInt(ChangedFile::deletions).sum();
    }

    public Sentence totals() {
        return Phrase.CHANGES.with(files.size(), additions(), deletions());
    }

    /** One file's counts, and what happened to it. */
    public static Sentence countsOf(ChangedFile file) {
        Sentence counts = file.isBinary()
                ? BranchPhrase.BINARY.with()
                : BranchPhrase.COUNTS.with(file.additions(), file.deletions());
        return switch (file.kind()) {
            case ADDED -> BranchPhrase.ADDED.with(counts);
            case DELETED -> BranchPhrase.DELETED.with(counts);
            case RENAMED -> BranchPhrase.RENAMED.with(counts, Texts.oneLine(file.oldPath(), 100));
            case CHANGED -> counts;
        };
    }
}
