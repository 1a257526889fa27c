/** The page that lists, adds and removes routines. */
@NullMarked
package ocbridge.console.routine;

import org.jspecify.annotations.NullMarked;
