/** Routines: prompts that run at set times, each occurrence once. */
@NullMarked
package ocbridge.common.schedule;

import org.jspecify.annotations.NullMarked;
