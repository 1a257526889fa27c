package ocbridge.common.agent;

/** The {@code APPROVALS} setting: who decides what the agent must ask about. */
public enum ApprovalMode {
    ASK,
    OPENCODE;

    public ToolPolicy policy() {
        return this == ASK ? new ToolPolicy.AskFirst() : new ToolPolicy.AsConfigured();
    }
}
