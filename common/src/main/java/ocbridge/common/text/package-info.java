/** Cutting text by characters, and the words that ocbridge itself says. */
@NullMarked
package ocbridge.common.text;

import org.jspecify.annotations.NullMarked;
