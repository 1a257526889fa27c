/** One conversation in the browser: reading it, prompting it and answering its requests. */
@NullMarked
package ocbridge.console.chat;

import org.jspecify.annotations.NullMarked;
