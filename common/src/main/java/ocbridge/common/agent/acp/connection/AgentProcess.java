package ocbridge.common.agent.acp.connection;

import java.io.InputStream;
import java.io.OutputStream;
import java.util.Set;

/** A running agent, together with every process that it starts. Safe for any thread. */
public interface AgentProcess {
    OutputStream stdin();

    InputStream stdout();

    InputStream stderr();

    /** The keys that it was given, which must not be quoted from its output. */
    Set<String> secrets();

    /** Waits for the agent itself to exit, and returns its exit code. */
    int waitFor() throws InterruptedException;

    /** Kills the agent and all that it started, even after it has exited, and waits for that. */
    void kill();
}
