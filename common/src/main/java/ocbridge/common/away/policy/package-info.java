/** What an unattended agent may do. Each refusal is a reason, written for the agent. */
@NullMarked
package ocbridge.common.away.policy;

import org.jspecify.annotations.NullMarked;
