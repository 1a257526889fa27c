package ocbridge.matrix.client;

public record RoomId(String value) {
    @Override
    public String toString() {
        return value;
    }
}
