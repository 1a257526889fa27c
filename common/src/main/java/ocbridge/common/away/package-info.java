/** Unattended runs: a ticket goes in, and a result or a handoff comes out. */
@NullMarked
package ocbridge.common.away;

import org.jspecify.annotations.NullMarked;
