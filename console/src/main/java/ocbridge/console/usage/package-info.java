/** What was spent, and who approved what. */
@NullMarked
package ocbridge.console.usage;

import org.jspecify.annotations.NullMarked;
