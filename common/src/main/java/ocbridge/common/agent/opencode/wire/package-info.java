/** What the two generations' adapters share: HTTP, and the parts of a message that look alike. */
@NullMarked
package ocbridge.common.agent.opencode.wire;

import org.jspecify.annotations.NullMarked;
