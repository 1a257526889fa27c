package ocbridge.common.branch;

/** The {@code WORKTREES} setting: which conversations get a branch without asking for one. */
public enum WorktreeMode {
    OFF,
    THREADS
}
