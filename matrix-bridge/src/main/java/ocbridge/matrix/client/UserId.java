package ocbridge.matrix.client;

public record UserId(String value) {
    @Override
    public String toString() {
        return value;
    }
}
