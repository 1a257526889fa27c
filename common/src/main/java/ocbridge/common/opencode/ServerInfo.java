package ocbridge.common.opencode;

public record ServerInfo(Generation generation, String version) {
    public enum Generation {
        V1,
        V2
    }
}
