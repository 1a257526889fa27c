/** Drives an agent that speaks the Agent Client Protocol. */
@NullMarked
package ocbridge.common.agent.acp;

import org.jspecify.annotations.NullMarked;
