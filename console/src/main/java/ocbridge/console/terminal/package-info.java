/** Shells in a conversation's project, and the sockets that show them. */
@NullMarked
package ocbridge.console.terminal;

import org.jspecify.annotations.NullMarked;
