package ocbridge.common.agent;

/** @param directory where it works, as a path on OpenCode's machine. Several routes see one directory at a time */
public record Session(SessionId id, String directory) {}
