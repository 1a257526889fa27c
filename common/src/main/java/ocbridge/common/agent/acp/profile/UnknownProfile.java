package ocbridge.common.agent.acp.profile;

/** ACP lets an agent act without asking, so nothing can be promised of one that we do not know. */
record UnknownProfile() implements AgentProfile {
    @Override
    public String name() {
        return "";
    }
}
