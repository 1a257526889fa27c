package ocbridge.e2e.server;

/** What OpenCode's own configuration says about shell commands. */
public enum ShellRule {
    ALLOW,
    ASK,
    DENY
}
