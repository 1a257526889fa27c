/** Keeps the machine awake during an unattended run, in ways that are undone even when the JVM is killed. */
@NullMarked
package ocbridge.daemon.awake;

import org.jspecify.annotations.NullMarked;
