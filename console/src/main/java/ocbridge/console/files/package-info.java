/** A project's files, read-only. */
@NullMarked
package ocbridge.console.files;

import org.jspecify.annotations.NullMarked;
