package ocbridge.common.agent.opencode;

public record ServerInfo(Generation generation, String version) {
    public enum Generation {
        V1,
        V2
    }
}
