/** Kills the daemon and its servers under load, and counts from outside what became of each prompt. */
@NullMarked
package ocbridge.e2e.chaos;

import org.jspecify.annotations.NullMarked;
