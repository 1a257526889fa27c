package ocbridge.common.agent;

/** @param directory where it works, as a path on the agent's machine. OpenCode scopes several routes to one directory */
public record Session(SessionId id, String directory) {}
