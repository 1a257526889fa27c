/** The branches that conversations work on, and their worktrees. */
@NullMarked
package ocbridge.common.branch;

import org.jspecify.annotations.NullMarked;
