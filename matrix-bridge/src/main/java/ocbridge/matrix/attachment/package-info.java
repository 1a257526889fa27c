/** The files that users send: their wait for a prompt, and their way to the agent. */
@NullMarked
package ocbridge.matrix.attachment;

import org.jspecify.annotations.NullMarked;
