/** One ACP turn: its prompt's content, and what the agent's updates add up to. */
@NullMarked
package ocbridge.common.agent.acp.turn;

import org.jspecify.annotations.NullMarked;
