/** The session table: which room or turtle talks to which OpenCode session. */
@NullMarked
package ocbridge.common.conversation;

import org.jspecify.annotations.NullMarked;
