/** A project's files, and the one guard on their paths. */
@NullMarked
package ocbridge.common.workspace;

import org.jspecify.annotations.NullMarked;
