/** The room commands. One table both recognises them and lists them for {@code !help}. */
@NullMarked
package ocbridge.matrix.command;

import org.jspecify.annotations.NullMarked;
