package ocbridge.common.agent.acp.connection;

import java.io.IOException;

/** Starts one backend's command: in the sandbox if there is one, and with none of the daemon's secrets. */
public interface AgentLauncher {
    /** Any thread may call this. The exception's message says what is wrong, in words fit for a user. */
    AgentProcess launch(LaunchOptions options) throws IOException;
}
