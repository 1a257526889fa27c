package ocbridge.matrix.client;

public record EventId(String value) {
    @Override
    public String toString() {
        return value;
    }
}
