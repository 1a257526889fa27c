/** A project's files: the tree, the previews and the editor. */
@NullMarked
package ocbridge.console.files;

import org.jspecify.annotations.NullMarked;
