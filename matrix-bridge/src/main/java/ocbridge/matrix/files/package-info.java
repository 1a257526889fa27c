/** The project's files that go to a room. */
@NullMarked
package ocbridge.matrix.files;

import org.jspecify.annotations.NullMarked;
