package ocbridge.common.agent;

/** @param directory where it works, as a path on the agent's machine. OpenCode scopes several routes to one directory */
public record Session(SessionId id, String directory, BackendName backend) {
    /** For an agent, which does not know its name in the settings. The core names the backend with {@link #on}. */
    public Session(SessionId id, String directory) {
        this(id, directory, BackendName.OPENCODE);
    }

    public Session on(BackendName name) {
        return new Session(id, directory, name);
    }
}
