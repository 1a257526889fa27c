package ocbridge.common.branch;

import java.nio.file.Path;

/**
 * @param base the branch that it came from, and is merged into
 * @param folder its worktree, which need not exist at present
 */
public record Branch(Path project, String name, String base, Path folder) {
    String worktreeName() {
        return folder.getFileName().toString();
    }
}
