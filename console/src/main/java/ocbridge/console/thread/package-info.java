/** What one entry of a conversation looks like: an answer, a tool call with its output, or a diff. */
@NullMarked
package ocbridge.console.thread;

import org.jspecify.annotations.NullMarked;
