/** Conversations: which room, turtle, console chat or away run uses which of the agent's sessions. */
@NullMarked
package ocbridge.common.conversation;

import org.jspecify.annotations.NullMarked;
