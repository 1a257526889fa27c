package ocbridge.common.agent.acp.connection;

import java.io.IOException;

/** Starts one backend's command as its profile says: in the sandbox if there is one, and without the daemon's secrets. */
public interface AgentLauncher {
    /** Any thread may call this. The exception's message says what is wrong, in words fit for a user. */
    AgentProcess launch() throws IOException;
}
