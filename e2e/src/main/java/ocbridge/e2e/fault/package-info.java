/** What every real part stands on: folders, ports, child processes and waiting. */
@NullMarked
package ocbridge.e2e.fault;

import org.jspecify.annotations.NullMarked;
