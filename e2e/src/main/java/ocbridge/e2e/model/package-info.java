/** A scripted OpenAI-compatible model, so that a real OpenCode gives known answers. */
@NullMarked
package ocbridge.e2e.model;

import org.jspecify.annotations.NullMarked;
