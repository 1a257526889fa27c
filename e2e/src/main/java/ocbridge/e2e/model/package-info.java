/** A scripted model, so that a real agent gives known answers. */
@NullMarked
package ocbridge.e2e.model;

import org.jspecify.annotations.NullMarked;
