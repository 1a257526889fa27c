/** Turns speech into text, through an OpenAI-compatible server. */
@NullMarked
package ocbridge.matrix.speech;

import org.jspecify.annotations.NullMarked;
