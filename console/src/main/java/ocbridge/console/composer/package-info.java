/** What the admin sends from a conversation's page: prompts, their files, and the choice of model and agent. */
@NullMarked
package ocbridge.console.composer;

import org.jspecify.annotations.NullMarked;
