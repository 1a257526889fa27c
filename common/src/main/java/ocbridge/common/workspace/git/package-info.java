/** Git in a project that the agent can write. Nothing here runs a hook or a program that the repository names, and nothing is pushed. */
@NullMarked
package ocbridge.common.workspace.git;

import org.jspecify.annotations.NullMarked;
