/** JSON-RPC with an agent's process, one message a line on its standard streams. */
@NullMarked
package ocbridge.common.agent.acp.connection;

import org.jspecify.annotations.NullMarked;
